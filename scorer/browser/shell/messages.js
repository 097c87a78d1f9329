// A question to a worker, and its answer on a channel of its own.

// `onProgress` hears every message before the last, which is the one with no `progress`.
export function question(worker, message, { transfer = [], onProgress } = {}) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2, ...transfer]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress?.(data.progress);
      port1.close();
      if ("error" in data) reject(Object.assign(new Error(data.error.message), { name: data.error.name }));
      else resolve(data.answer);
    };
  });
}

// Answers a question with what `work` gives, which may tell of its progress.
// The answer's `body`, an ArrayBuffer, is moved rather than copied.
export async function reply({ data, ports: [port] }, work) {
  try {
    const answer = await work(data, (progress) => port.postMessage({ progress }));
    port.postMessage({ answer }, answer?.body ? [answer.body] : []);
  } catch (error) {
    port.postMessage({ error: { name: error?.name, message: String(error?.message ?? error) } });
  }
}
