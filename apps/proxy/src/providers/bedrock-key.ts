import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { AwsV4Signer } from "aws4fetch";

/** The longest that Bedrock allows. The key also ends with the credentials that signed it. */
const LIFETIME_SECONDS = 12 * 3600;

/**
 * A short-term Bedrock API key, which is a presigned URL that is never fetched. `printed` is in the form of AWS's
 * `credential_process`. Nothing if it holds no credentials.
 */
export async function signBedrockKey(printed: string, region: string): Promise<string | undefined> {
  const credentials = asObject(parseJson(printed));
  const accessKeyId = asString(credentials.AccessKeyId);
  const secretAccessKey = asString(credentials.SecretAccessKey);
  if (!accessKeyId || !secretAccessKey) return undefined;
  const { url } = await new AwsV4Signer({
    method: "POST",
    url: `https://bedrock.amazonaws.com/?Action=CallWithBearerToken&X-Amz-Expires=${LIFETIME_SECONDS}`,
    service: "bedrock",
    signQuery: true,
    region,
    accessKeyId,
    secretAccessKey,
    sessionToken: asString(credentials.SessionToken),
  }).sign();
  url.searchParams.sort();
  return `bedrock-api-key-${btoa(`${url.host}/${url.search}&Version=1`)}`;
}
