// The oldest browsers that Windround works in, by MDN's names. docs/reference/hall.md tells users.
export const OLDEST = { safari_ios: 15, chrome_android: 97, samsunginternet_android: 17, safari: 15, chrome: 97, firefox: 115 };

/**
 * What we use although one of them lacks it. Without `files`, any file may.
 * @type {{feature: RegExp, files?: RegExp}[]}
 */
export const DISPENSABLE = [
  // static/js/polyfills.js supplies these.
  { feature: /^javascript\.builtins\.Array\.at$/ },
  { feature: /^api\.HTMLFormElement\.requestSubmit$/ },
  { feature: /^(html\.elements\.dialog|api\.HTMLDialogElement(\.showModal)?|css\.selectors\.backdrop)$/ },
  { feature: /^api\.HTMLElement\.inert$/ },

  // The script asks whether it is there.
  { feature: /^api\.BroadcastChannel$/, files: /live\/stream\.js$/ },
  { feature: /^api\.Navigator\.(userActivation|vibrate)$/, files: /(desk\/desk|referee\/app)\.js$/ },
  { feature: /^api\.(Navigator\.wakeLock|Element\.requestFullscreen)$/, files: /js\/screen\.js$/ },
  { feature: /\.(parseHTMLUnsafe_static|moveBefore|startViewTransition)$/, files: /htmx/ },
  // An iPhone never asks before it leaves a page, so the screen holds back its links instead.
  { feature: /^api\.Window\.beforeunload_event$/, files: /referee\/app\.js$/ },
  // static/js/referee/pull-guard.js does the same.
  { feature: /^css\.properties\.overscroll-behavior-y/, files: /referee\.css$/ },

  // A member of our own, or of htmx, that shares its name with a new one.
  { feature: /^javascript\.builtins\.Array\.with$|^api\.AbortSignal\.reason$/, files: /referee\/penalty\.js$/ },
  { feature: /^api\.Window\.restore$/, files: /(desk\/desk|referee\/offline)\.js$/ },
  { feature: /^api\.HTMLDialogElement\.show$/, files: /htmx/ },

  // These mean nothing on a touch screen, or nothing on a laptop.
  { feature: /^api\.(Element\.touch(start|move)_event|TouchEvent\.touches)$/, files: /pull-guard\.js$/ },
  { feature: /^css\.properties\.(cursor|resize|-webkit-tap-highlight-color|forced-color-adjust)\b/ },
  { feature: /^html\.(elements\.meta\.name\.(viewport|theme-color)|elements\.link\.rel\.icon|global_attributes\.(autofocus|autocapitalize))$/ },
  // Without these a page is plainer, and works the same.
  { feature: /^css\.properties\.(text-wrap|accent-color)\b|^css\.selectors\.(selection|focus-visible)$/ },
  { feature: /^css\.properties\.break-after\.avoid$/ }, // a printed heading may end a page
  { feature: /^css\.properties\.overflow-wrap\.anywhere$/ }, // <body> has break-word
  { feature: /^css\.at-rules\.media\.scripting$/ },
  { feature: /^css\.properties\.overflow\.clip$/, files: /11-standings\.css$/ },
  { feature: /^css\.properties\.grid-template-rows\.subgrid$/, files: /sixtysix-entry\.css$/ },
  { feature: /^css\.(properties\.(container-type|field-sizing)\b|types\.length\.container_query)/, files: /files\.css$/ },
  // MDN's figure is for flexboxes, and ours are grids.
  { feature: /^css\.properties\.align-(content|self)\.(start|end)$/, files: /(03-controls|files|sixtysix-entry)\.css$/ },
  // Only for spacing and emphasis. Nothing may need :has() to be seen, hidden or shown as chosen.
  { feature: /^css\.selectors\.has$/, files: /\/(02-frame|03-controls|10-public|api|files|languages|referee|screen|seating|sixtysix-entry)\.css$/ },
];
