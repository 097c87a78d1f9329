// Python's helper: the worker that runs `jobs.js`. Ending it is how a job is stopped, and how its memory comes back.

import { question } from "./messages.js";

// A slow phone takes a quarter of this for a 50-megapixel HEIC.
const MAX_JOB_MS = 90_000;
const MAX_IDLE_MS = 60_000;

let worker, timer;

// A job and the request for its answer come by different ways, so either may be first.
const jobs = new Map();

function slot(number) {
  if (!jobs.has(number)) {
    let fill;
    jobs.set(number, { answer: new Promise((resolve) => (fill = resolve)), fill });
  }
  return jobs.get(number);
}

export const beginJob = (job) => slot(job.number).fill(runJob(job));

export const answerOfJob = ({ jobNumber }) => slot(jobNumber).answer.finally(() => jobs.delete(jobNumber));

function stop() {
  worker?.terminate();
  worker = null;
}

// Gives {facts, body}. Python waits for each answer, so there is one job at a time.
async function runJob(job) {
  clearTimeout(timer);
  worker ??= new Worker(new URL("jobs.js", import.meta.url), { type: "module" });
  const gaveUp = new Promise((resolve) => {
    const giveUp = (failure) => {
      stop();
      resolve({ facts: { failure } });
    };
    worker.onerror = (event) => giveUp(event.message || "The helper did not start.");
    if (job.job !== "download") timer = setTimeout(giveUp, MAX_JOB_MS, "too-slow");
  });
  const answer = await Promise.race([question(worker, job, { transfer: [job.body] }), gaveUp]);
  clearTimeout(timer);
  if (answer.facts.failure === "offline") stop(); // A worker never tries a failed import again.
  timer = setTimeout(stop, MAX_IDLE_MS);
  return answer;
}
