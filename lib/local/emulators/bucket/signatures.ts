// Checks that a call was signed with the data folder's credentials, by AWS's Signature Version 4.
import { hash } from "node:crypto";
import { Sha256 } from "@smithy/core/checksum";
import { getCanonicalQuery, SignatureV4, UNSIGNED_PAYLOAD } from "@smithy/signature-v4";
import { matchesHash } from "../../../../functions/secrets/index.ts";
import type { Credentials } from "../../services.ts";
import { type Call, S3Error } from "./call.ts";

const ALGORITHM = "AWS4-HMAC-SHA256";
const AUTHORIZATION = /^AWS4-HMAC-SHA256 +Credential=([^,]+), *SignedHeaders=([^,]+), *Signature=(\w+)$/;
const MAX_URL_SECONDS = 7 * 86_400;

export interface Access {
  readonly credentials: Credentials;
  /** How far from now the date in a call's headers may be. */
  readonly maxSkewMs: number;
}

/** What a call says about its own signature. */
interface Claim {
  readonly credential: string;
  readonly date: string;
  readonly signature: string;
}

/** Throws a 403 unless the call is signed, in its headers or in its URL. */
export async function checkSignature(access: Access, call: Call): Promise<void> {
  const { query, headers } = call;
  const isUrl = query.has("X-Amz-Signature");
  const [credential, names, signature] = isUrl
    ? ["Credential", "SignedHeaders", "Signature"].map((name) => query.get(`X-Amz-${name}`))
    : (AUTHORIZATION.exec(headers.authorization ?? "")?.slice(1) ?? []);
  if (!credential || !names || !signature) throw unsigned();
  const claim = { credential, signature, date: `${isUrl ? query.get("X-Amz-Date") : headers["x-amz-date"]}` };
  const scope = scopeOf(access, claim);
  const signed = names.split(";");
  // An added header could turn a signed upload into a copy of any object.
  const added = Object.keys(headers).find((name) => /^(host$|x-amz-)/.test(name) && !signed.includes(name));
  if (added) throw denied("AccessDenied", `The header ${added} is not signed.`);

  const textToSign = (request: string): string => [ALGORITHM, claim.date, scope, hash("sha256", request)].join("\n");
  const signs = (bodyHash: string): Promise<boolean> =>
    isSigned(access, claim, canonicalRequests(call, signed, bodyHash).map(textToSign));
  const stated = isUrl ? UNSIGNED_PAYLOAD : headers["x-amz-content-sha256"];
  // curl 7 states no hash. It signs that of `--data-binary`, and for `-T` that of no bytes.
  const isValid = stated
    ? await signs(`${stated}`)
    : (await signs(hash("sha256", ""))) || (await signs(hash("sha256", await call.body())));
  if (!isValid) throw mismatch();

  const ageMs = Date.now() - dateOf(claim).getTime();
  if (isUrl && !(ageMs <= 1000 * Math.min(Number(query.get("X-Amz-Expires")), MAX_URL_SECONDS)))
    throw denied("AccessDenied", "Request has expired");
  // A URL that was dated ahead would otherwise outlast the limit on its life.
  if ((isUrl ? -ageMs : Math.abs(ageMs)) > access.maxSkewMs)
    throw denied("RequestTimeTooSkewed", "The request's date is too far from this machine's clock.");
}

type Condition = Record<string, string> | [string, string, string] | ["content-length-range", number, number];

/** Throws a 403 unless a form's policy is signed and has not expired, and allows every field and the file's size. */
export async function checkForm(access: Access, fields: ReadonlyMap<string, string>, bytes: number): Promise<void> {
  const [policy, credential, date, signature] = ["policy", "x-amz-credential", "x-amz-date", "x-amz-signature"].map(
    (name) => fields.get(name),
  );
  if (!policy || !credential || !date || !signature) throw unsigned();
  if (!(await isSigned(access, { credential, date, signature }, [policy]))) throw mismatch();
  const refusal = (reason: string): Error => denied("AccessDenied", `The form's policy ${reason}.`);
  const { expiration, conditions } = JSON.parse(Buffer.from(policy, "base64").toString());
  if (!(Date.now() <= Date.parse(expiration))) throw refusal("has expired");

  const covered = new Set(["policy", "x-amz-signature"]);
  for (const condition of conditions as Condition[]) {
    const tests = Array.isArray(condition) ? [condition] : Object.entries(condition).map((pair) => ["eq", ...pair]);
    for (const [test, first, second] of tests) {
      const name = `${first}`.replace(/^\$/, "").toLowerCase();
      const value = fields.get(name) ?? "";
      const results: Record<string, boolean> = {
        eq: value === second,
        "starts-with": value.startsWith(`${second}`),
        "content-length-range": bytes >= Number(first) && bytes <= Number(second),
      };
      if (!results[test.toLowerCase()]) throw refusal(`requires ${JSON.stringify(condition)}`);
      covered.add(name);
    }
  }
  const extra = [...fields.keys()].find((name) => !covered.has(name) && !name.startsWith("x-ignore-"));
  if (extra) throw refusal(`does not allow the field ${extra}`);
}

/** The text that the client signed. Before 8.3, curl signs the query as it was typed, so both spellings are tried. */
function canonicalRequests({ method, url, query, rawHeaders }: Call, signed: string[], bodyHash: string): string[] {
  const [path, typed = ""] = url.split(/\?(.*)/s);
  const parameters = Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)]));
  const sorted = getCanonicalQuery({ query: parameters } as Parameters<typeof getCanonicalQuery>[0]);
  // Node reads a header's bytes as Latin-1, and clients sign them as they are.
  const headerText = (name: string): string => Buffer.from(`${rawHeaders[name] ?? ""}`, "latin1").toString();
  const lines = signed.map((name) => `${name}:${headerText(name).replace(/[ \t]+/g, " ")}\n`).join("");
  return [...new Set([sorted, typed])].map((text) =>
    [method, path, text, lines, signed.join(";"), bodyHash].join("\n"),
  );
}

/** Whether the signature is that of one of these texts. */
async function isSigned(access: Access, claim: Claim, texts: readonly string[]): Promise<boolean> {
  // A client may be set to any region, since the bucket is in none.
  const region = `${scopeOf(access, claim).split("/")[1]}`;
  const signer = new SignatureV4({ credentials: access.credentials, region, service: "s3", sha256: Sha256 });
  const signatures = await Promise.all(texts.map((text) => signer.sign(text, { signingDate: dateOf(claim) })));
  return signatures.some((signature) => matchesHash(claim.signature, hash("sha256", signature)));
}

/** A credential is the key's id and then the scope: `ID/DAY/REGION/s3/aws4_request`. */
function scopeOf({ credentials: { accessKeyId } }: Access, { credential }: Claim): string {
  if (credential.startsWith(`${accessKeyId}/`)) return credential.slice(accessKeyId.length + 1);
  throw denied("InvalidAccessKeyId", "That is not this data folder's accessKeyId. It is in endpoints.json.");
}

function dateOf({ date }: Claim): Date {
  const time = new Date(date.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z$/, "$1-$2-$3T$4:$5:$6Z"));
  if (Number.isNaN(time.getTime())) throw denied("AccessDenied", "The request has no valid X-Amz-Date.");
  return time;
}

function unsigned(): Error {
  const advice = "Sign it, by Signature Version 4, with the credentials in the data folder's endpoints.json.";
  return denied("AccessDenied", `The request is not signed. ${advice}`);
}

function mismatch(): Error {
  return denied("SignatureDoesNotMatch", "The signature is wrong. Use the secretAccessKey in endpoints.json.");
}

function denied(code: string, message: string): Error {
  return new S3Error(code, message, 403);
}
