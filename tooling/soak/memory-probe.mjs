// Loaded into the proxy's process. Reports what is still in use after a full collection.
process.on("message", () => {
  globalThis.gc();
  setTimeout(() => {
    globalThis.gc();
    process.send(process.memoryUsage());
  }, 100);
});
// Waiting for a message must not keep a stopped proxy alive.
process.channel.unref();
