// Runs turbo with its telemetry off, which only an environment variable can do.
process.env.TURBO_TELEMETRY_DISABLED = "1";
await import("turbo/bin/turbo");
