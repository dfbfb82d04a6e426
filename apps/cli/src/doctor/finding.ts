export interface Finding {
  area: string;
  status: "ok" | "warning" | "problem";
  message: string;
  fix?: string;
}

export const ok = (area: string, message: string): Finding => ({ area, status: "ok", message });
export const warning = (area: string, message: string, fix: string): Finding => ({
  area,
  status: "warning",
  message,
  fix,
});
export const problem = (area: string, message: string, fix: string): Finding => ({
  area,
  status: "problem",
  message,
  fix,
});
