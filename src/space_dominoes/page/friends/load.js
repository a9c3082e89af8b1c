// What any part of a table of friends needs before it is drawn.
import { loadStyles, loadWords } from "../core/load.js";
import { loadShare } from "../widgets/share.js";

export const loadFriends = () =>
  Promise.all([loadShare(), loadWords("friends", "terms", "net"), loadStyles("friends/friends.css")]);
