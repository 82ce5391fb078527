// What SDL does not bring from a browser's keyboard: its layout, and the clipboard.

// The keys that type, in the order of their USB scancodes from 4 on, and what they type on a US keyboard.
const CODES = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
  ..."     Minus Equal BracketLeft BracketRight Backslash  Semicolon Quote Backquote Comma Period Slash".split(" "),
];
const US_CHARACTERS = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./";
const FIRST_SCANCODE = 4;

export class Keyboard {
  characters = [...US_CHARACTERS];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    // Only Chromium tells the whole layout. Elsewhere each key is learnt as it is pressed.
    navigator.keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((character, code) => this.learn(code, character)),
      () => {}, // as inside another site's frame
    );
    addEventListener("keydown", (event) => this.press(event), { capture: true });
    // The page's dialog keeps its keys. SDL still hears them go up, or it would take them for held.
    for (const kind of ["keydown", "keypress"])
      document.addEventListener(kind, (event) => document.querySelector("dialog[open]") && event.stopPropagation());
    document.addEventListener("paste", (event) => {
      if (game("game_is_typing")) game("game_paste", event.clipboardData?.getData("text/plain").slice(0, 4000) ?? "");
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isLetter = /^\p{L}$/u.test(event.key);
    if (!event.altKey && !event.getModifierState("AltGraph") && (isLetter || !event.shiftKey))
      this.learn(event.code, event.key.toLowerCase());
    // SDL would swallow the key, and the browser would then not paste.
    const pastes = (event.ctrlKey || event.metaKey) && this.characters[CODES.indexOf(event.code)] === "v";
    if (pastes && this.game("game_is_typing")) event.stopPropagation();
  }

  /**
   * Layouts mostly swap keys, so the one that was thought to type this gets the old character.
   * @param {string} code
   * @param {string} character
   */
  learn(code, character) {
    const place = code ? CODES.indexOf(code) : -1;
    if (place < 0 || code.startsWith("Digit") || [...character].length !== 1 || this.characters[place] === character) return;
    const other = this.characters.indexOf(character);
    if (other >= 0) this.characters[other] = this.characters[place];
    this.characters[place] = character;
    this.game("game_note_layout");
  }

  /** @param {number} scancode */
  typed(scancode) {
    return this.characters[scancode - FIRST_SCANCODE]?.codePointAt(0) ?? 0;
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      await null; // the game is still in its frame
      this.game("game_warn", "Not copied: the browser does not let this page write to the clipboard.");
    }
  }
}
