// The reader's work as it now stands: what is stored, and what is in the boxes that are open.
import { everyEdit } from "./storage.js";

export const opened = new Map(); // from a name to { book, view }, for code and for words alike

// The boxes know the edits even where the browser will not store them.
export function edits() {
  const found = everyEdit();
  for (const [name, { view, book }] of opened) {
    if (view.code() === book.code) found.delete(name);
    else found.set(name, { ...found.get(name), code: view.code() });
  }
  return found;
}
