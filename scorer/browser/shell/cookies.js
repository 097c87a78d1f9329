// A service worker's answers cannot set cookies, so the page's are kept here. They never go to the site's host.

const KEY = `cookies ${new URL("..", import.meta.url).pathname}`;

const jar = () => JSON.parse(localStorage.getItem(KEY) ?? "{}");

export const cookieHeader = () =>
  Object.entries(jar())
    .map((pair) => pair.join("="))
    .join("; ");

export function setCookie(header) {
  const [, name, value] = /^([^=]+)=([^;]*)/.exec(header);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...jar(), [name]: value || undefined }));
  } catch {
    // On a full store, a choice of language is not worth an error.
  }
}
