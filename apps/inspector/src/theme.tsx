import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

const SAVED = "dragoman-theme";

/** The system's theme, until the user picks one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [theme, setTheme] = useState<Theme>((localStorage.getItem(SAVED) ?? system) === "dark" ? "dark" : "light");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const choose = (chosen: Theme): void => {
    localStorage.setItem(SAVED, chosen);
    setTheme(chosen);
  };
  return [theme, choose];
}

export function ThemeButton({ theme, onChange }: { theme: Theme; onChange(theme: Theme): void }): JSX.Element {
  return (
    <button type="button" onClick={() => onChange(theme === "dark" ? "light" : "dark")}>
      {theme === "dark" ? "Light theme" : "Dark theme"}
    </button>
  );
}
