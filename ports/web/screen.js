// The canvas: its size in the screen's own pixels, the frames that it shows, and full screen.
import { canvas } from "./elements.js";

export class Screen {
  width = 1;
  height = 1;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.context = canvas.getContext("2d", { alpha: false });
    this.measure();
    addEventListener("resize", () => this.measure());
    this.watchDensity();
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the middle button would scroll, and a drag would select
      canvas.focus();
      if (event.button === 2 && event.shiftKey && navigator.userAgent.includes("Firefox"))
        game("game_warn", "Firefox opens its menu on a right-click with Shift. Hold Ctrl instead.");
    });
    canvas.addEventListener("mouseup", (event) => event.preventDefault()); // a side button would leave the page
    // A drag goes on past the edge of the window.
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    document.addEventListener("fullscreenchange", () => this.noteFullScreen());
  }

  measure() {
    const { width, height } = canvas.getBoundingClientRect();
    this.width = Math.max(Math.round(width * devicePixelRatio), 1);
    this.height = Math.max(Math.round(height * devicePixelRatio), 1);
  }

  // A window that is moved to another screen need not be resized.
  watchDensity() {
    const onChange = () => {
      dispatchEvent(new Event("resize"));
      this.watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }

  /**
   * @param {Uint8ClampedArray} rows
   * @param {number} width
   * @param {number} height
   * @param {number} top
   */
  show(rows, width, height, top) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context?.putImageData(new ImageData(rows, width), 0, top);
  }

  noteFullScreen() {
    this.game("game_note_full_screen", Number(Boolean(document.fullscreenElement)));
  }

  /** @param {boolean} isFullScreen */
  async setFullScreen(isFullScreen) {
    try {
      await (isFullScreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      await navigator.keyboard?.lock(["Escape"]); // Esc stays the game's, unless it is held
    } catch (error) {
      await null; // the game is still in its frame
      this.noteFullScreen();
      if (isFullScreen && !document.fullscreenElement) this.game("game_warn", `No full screen: ${error}`);
    }
  }
}
