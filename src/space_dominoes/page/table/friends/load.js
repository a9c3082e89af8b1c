// What any part of a table of friends needs before it is drawn.
import { loadStyles, loadWords } from "../../ui/load.js";
import { loadShare } from "../share/share.js";

export const loadFriends = () =>
  Promise.all([loadShare(), loadWords("friends", "terms", "net"), loadStyles("table/friends/friends.css")]);
