// What the address asks for. Its text is only ever compared with the bundled names, and shown as text.

const FOLDERS = ["scenarios", "lessons", "challenges", "maps"];
const MOST_SHOWN = 80; // characters

/** @param {string} text */
const quoted = (text) => `“${text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text}”`;

/**
 * @param {URL} address
 * @param {FileSystemOfProgram} disk
 * @param {string} data the folder of the bundled files
 * @returns {{path?: string, refusal?: string}}
 */
export function readAddress(address, disk, data) {
  const name = address.searchParams.get("open");
  if ([...address.searchParams].length > (name === null ? 0 : 1) || address.hash)
    return { refusal: `The address takes only ?open=NAME, and not ${quoted(address.search + address.hash)}.` };
  if (name === null) return {};
  for (const folder of FOLDERS)
    for (const file of disk.readdir(`${data}/${folder}`)) {
      const stem = file.replace(/\.json$/, "");
      if (stem !== file && [stem, file, `${folder}/${stem}`, `${folder}/${file}`].includes(name))
        return { path: `${data}/${folder}/${file}` };
    }
  return { refusal: `No scenario that comes with the game is called ${quoted(name)}.` };
}
