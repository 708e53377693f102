// Whether a text answers a search. tournament/searching.py does the same on the server.

// Keyboards disagree on the apostrophe, and pasted text brings invisible marks.
const IGNORED = /['`\u00b4\u02b9-\u02bf\u2018-\u201b\u2032\uff07\u00ad\u200b-\u200f\u202a-\u202e]/g;
/** @type {Record<string, string>} */
const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };

/**
 * Lower case without accents, so that "stastny" finds "Šťastný" and "soren" finds "Søren".
 * @param {string} text
 */
function fold(text) {
  const letters = text.replace(IGNORED, "").toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return letters.replace(/[øłđıßæœς]/g, (letter) => PLAIN[letter]);
}

/**
 * Every word must occur. Case, accents and punctuation do not matter.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
export function matcher(query) {
  const words = fold(query).split(/\s+/).map((word) => word.split(/[^\p{L}\p{N}]+/u).filter(Boolean));
  // A number is somebody's number: 7 should not find 17 and 70.
  const numbers = words.filter((word) => word.length === 1 && /^\d+$/.test(word[0])).flat();
  return (text) => {
    const folded = fold(text);
    return words.flat().every((part) => folded.includes(part)) && numbers.every((number) => folded.split(/\D+/).includes(number));
  };
}

/**
 * "3", "t3" and "table 3" all find the title "Table 3". Letters alone are the start of a name.
 * @param {string} query
 * @returns {(title: string) => boolean}
 */
export function titleMatcher(query) {
  const folded = fold(query);
  return /\d/.test(folded) ? matcher(folded.replace(/\d+/g, " $& ")) : () => false;
}
