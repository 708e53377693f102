// On the pages where people sign in, and so after signing out: the next person at this phone must
// not find the last one's screen. Entries stay, since they may be the only record of a hand.
import { dropCopies } from "./page-copy.js";
import { dropSnapshots } from "./snapshot.js";

dropSnapshots();
dropCopies();
