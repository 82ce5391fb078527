// The functions that the C code calls in the page. Emscripten links them into muster.js. They only turn pointers
// into values: src/game/shell/web/page.h and src/platform/process.h say what each is for.
addToLibrary({
  page_width: () => Module.screen.width,
  page_height: () => Module.screen.height,
  page_show: (pixels, width, height, top, rows) =>
    Module.screen.show(new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * rows), width, height, top),
  page_set_full_screen: (isFullScreen) => Module.screen.setFullScreen(Boolean(isFullScreen)),
  page_key_typed: (scancode) => Module.keyboard.typed(scancode),
  page_copy__deps: ["$UTF8ToString"],
  page_copy: (text) => Module.keyboard.copy(UTF8ToString(text)),
  page_show_files: () => Module.files.show(),
  process_id: () => Module.tabs.own,
  process_has_ended: (id) => !Module.tabs.open.has(id),
});
