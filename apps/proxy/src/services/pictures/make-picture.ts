import { asObject, classifyHttpError, holdsError, isObject, parseJson, readCounts } from "@dragoman/core/internal";
import { Failure, type JsonObject, type WireName } from "@dragoman/core/model";
import { imageDimensionsFromData } from "image-dimensions";
import type { Environment } from "../../home/paths";
import { providerUrl } from "../../providers/provider";
import type { Target } from "../../providers/registry/registry";
import { readWhole } from "../../upstream/reply-body";
import type { Job } from "../job";
import { download } from "../pages/download";
import { PageError } from "../pages/page-error";
import { geminiApi } from "./gemini-api";
import { imagesApi } from "./images-api";
import { type PictureApi, type PictureCall, type PictureOrder, readOrder } from "./picture-api";

/** Hosts on any other wire serve OpenAI's images API, if they make pictures at all. */
const WIRE_APIS: Partial<Record<WireName, PictureApi>> = { gemini: geminiApi };
const MOST_DOWNLOADED_BYTES = 24 * 2 ** 20;

/** The picture for a request of Codex's, from the first of a route's models that can answer. Throws a `Failure`. */
export async function makePicture(
  job: Job,
  targets: readonly Target[],
  fields: JsonObject,
  env: Environment,
): Promise<Buffer> {
  const order = readOrder(fields);
  return job.withFirst(targets, (target) => draw(job, target, order, env));
}

async function draw(job: Job, target: Target, order: PictureOrder, env: Environment): Promise<Buffer> {
  const api = WIRE_APIS[target.profile.wire] ?? imagesApi;
  const reply = await post(job, target, await api.encode(order, target, job.note));
  const usage = api.usageOf(reply);
  if (isObject(usage)) job.count(readCounts(usage));
  const picture = api.pictureOf(reply);
  const bytes =
    "url" in picture ? await fetchPicture(picture.url, job, target, env) : Buffer.from(picture.base64, "base64");
  if (!imageDimensionsFromData(new Uint8Array(bytes)))
    throw new Failure("unreadable_reply", "its picture is not an image");
  return bytes;
}

async function post(job: Job, target: Target, { path, contentType, body }: PictureCall): Promise<JsonObject> {
  try {
    const { status, headers, body: chunks } = await job.post(target, path, body, { "content-type": contentType });
    const text = (await readWhole(chunks)).toString();
    const reply = asObject(parseJson(text));
    if (status >= 300 || holdsError(reply)) throw classifyHttpError(status, job.redact(text), headers, Date.now());
    return reply;
  } catch (error) {
    if (error instanceof Failure || !(error instanceof Error)) throw error;
    throw new Failure("unreachable", error.message);
  }
}

/** The provider chose the URL, so it is guarded like a page's unless it is the provider's own. */
async function fetchPicture(given: string, job: Job, target: Target, env: Environment): Promise<Buffer> {
  const base = providerUrl(target.provider, target.profile, "/");
  const url = URL.canParse(given, base.href) ? new URL(given, base).href : given;
  const limits = { accept: "image/*", mostBytes: MOST_DOWNLOADED_BYTES, trustedOrigin: base.origin };
  try {
    return (await download(url, { env, signal: job.signal, ...limits })).bytes;
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    throw new Failure("unreadable_reply", `its picture could not be downloaded: ${error.message.replace(/\.$/, "")}`);
  }
}
