import { objectUrl } from "./api.js";

/**
 * Save a file that the API gives only for a token.
 * @param {string} path
 * @param {string | undefined} token
 * @param {string} fileName
 */
export async function download(path, token, fileName) {
  const link = document.createElement("a");
  link.href = await objectUrl("GET", path, { token });
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
