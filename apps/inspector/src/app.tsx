import type { TraceList } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { getJson, useLoaded } from "./api";
import { Connection } from "./connection";
import { Notices } from "./notices";
import { Providers } from "./providers";
import { useRoute } from "./route";
import { SignIn } from "./sign-in";
import { ThemeButton, useTheme } from "./theme";
import { Turns } from "./turns/turns";
import { Usage } from "./usage/usage";

const PAGES = { turns: "Turns", usage: "Usage", providers: "Providers" };

async function loadTraces(last: TraceList | undefined): Promise<TraceList> {
  const list = await getJson<TraceList>(`traces?since=${last?.version ?? ""}`);
  if (!last?.traces || !list.running) return list;
  if (list.running.length === 0) return last;
  const running = new Map(list.running.map((trace) => [trace.id, trace]));
  return { ...last, traces: last.traces.map((trace) => running.get(trace.id) ?? trace) };
}

export function App(): JSX.Element {
  const [given = "", id] = useRoute();
  const page = Object.hasOwn(PAGES, given) ? given : "turns";
  const [signIns, setSignIns] = useState(0);
  const [theme, setTheme] = useTheme();
  const { value: list, failure } = useLoaded(loadTraces, signIns, true);
  const isLocked = failure === 401 || failure === 403;
  return (
    <>
      <header>
        <strong>Dragoman</strong>
        <nav aria-label="Pages">
          {Object.entries(PAGES).map(([name, label]) => (
            <a key={name} href={`#/${name}`} aria-current={name === page ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <Connection hasLoaded={list !== undefined} isLocked={isLocked} />
        <ThemeButton theme={theme} onChange={setTheme} />
      </header>
      {isLocked && <SignIn onSignIn={() => setSignIns((before) => before + 1)} />}
      {!isLocked && list && <Notices isUsage={page === "usage"} />}
      {!isLocked && list && page === "turns" && <Turns list={list} selectedId={id} />}
      {!isLocked && list && page === "usage" && <Usage theme={theme} />}
      {!isLocked && list && page === "providers" && <Providers />}
    </>
  );
}
