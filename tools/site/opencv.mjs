// node opencv.mjs SOURCE FOLDER: parts OpenCV.js from the WebAssembly that it holds as a string of 12 MB.
// A browser compiles a file of its own while reading it, and need not parse the string on each visit.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [source, folder] = process.argv.slice(2);
const text = readFileSync(source, "utf-8");
const start = text.indexOf("binaryDecode('\0asm") + "binaryDecode(".length;
const end = text.indexOf(")}function getBinarySync", start);
const binary = new Function(`return ${text.slice(start, end)}`)();

// As its own `binaryDecode` does it.
const bytes = Uint8Array.from({ length: binary.length }, (_, i) => (~binary.charCodeAt(i) >> 8) & binary.charCodeAt(i));
if (!WebAssembly.validate(bytes)) throw new Error("OpenCV.js no longer holds its WebAssembly in this way.");
writeFileSync(join(folder, "opencv.wasm"), bytes);
writeFileSync(join(folder, "opencv.js"), `${text.slice(0, start)}""${text.slice(end)}`);
