let waiting: (() => void)[] = [];

/**
 * Runs `task` once every socket that is ready now has been read, together with the other tasks of this moment. Nothing
 * waits for more to come. With many streams, doing each kind of work for all of them in a row keeps the CPU's caches warm.
 * A task must not throw.
 */
export function afterReads(task: () => void): void {
  if (waiting.push(task) === 1) setImmediate(runWaiting);
}

function runWaiting(): void {
  const tasks = waiting;
  waiting = [];
  for (const task of tasks) task();
}
