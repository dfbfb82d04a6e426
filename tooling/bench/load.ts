import { fakeModel, type WireName } from "../../packages/fixtures/src";
import { ask, middleOf, requestOf } from "./client";
import { type Provider, WORD } from "./provider";
import { dragoman, start } from "./subjects";

export const LOAD_MEASURES = ["Peak, MB", "Median small turn, ms", "Slowest small turn, ms"];

/** Just under the limit on a request's size. */
const LARGE_BYTES = 120_000_000;
const LARGE_REQUESTS = 4;

/** How small turns fare, one after another, while the proxy also has several huge requests. */
export async function measureLoad(provider: Provider, wire: WireName): Promise<number[]> {
  const [small, large] = [requestOf(fakeModel(wire), 50_000), requestOf(fakeModel(wire), LARGE_BYTES)];
  const { url, memory, stop } = await start(dragoman, provider.origin, wire);
  provider.play(wire, { text: WORD });
  const times: number[] = [];
  let isLoaded = true;
  const sendSmall = async (): Promise<void> => {
    while (isLoaded) times.push((await ask(url, small, dragoman.ending)).last);
  };
  const sendLarge = async (): Promise<void> => {
    await Promise.all(Array.from({ length: LARGE_REQUESTS }, () => ask(url, large, dragoman.ending)));
    isLoaded = false;
  };
  try {
    await Promise.all([sendSmall(), sendLarge()]);
    return [memory("VmHWM"), middleOf(times), Math.max(...times)];
  } finally {
    await stop();
  }
}
