// Every call to the table. In an expression, `#word` is the attribute `word`, and `:word` is that field of `values`.
import * as dynamodb from "@aws-sdk/client-dynamodb";
import { marshall, unmarshall } from "@aws-sdk/util-dynamodb";
import { EXPIRY_ATTRIBUTE, type Fields, type INDEXES, PARTITION_KEY, setting } from "../resources/index.ts";
import { clientOptions, nullOn } from "./sdk.ts";

type Item = Record<string, dynamodb.AttributeValue>;

// The SDK's document client does not allow `cacheMiddleware`.
export const table: dynamodb.DynamoDBClient = new dynamodb.DynamoDBClient(clientOptions(3000));

export const IS_NEW = `attribute_not_exists(${PARTITION_KEY})`;
/** DynamoDB keeps an expired item for days. `:now` is `nowInSeconds()`. */
export const IS_NEW_OR_EXPIRED = `${IS_NEW} OR ${EXPIRY_ATTRIBUTE} <= :now`;
const REFUSED = ["ConditionalCheckFailedException"];

export function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

export async function readItem(key: string): Promise<Fields | undefined> {
  const { Item } = await table.send(new dynamodb.GetItemCommand({ ...addressOf(key), ConsistentRead: true }));
  return Item && unmarshall(Item);
}

/** Some attributes of up to 100 items. If DynamoDB is busy, it leaves some items out. */
export async function readItems(keys: readonly string[], attributes: string): Promise<Fields[]> {
  if (keys.length === 0) return [];
  const name = setting("PARLOR_TABLE");
  const Keys = keys.map((key) => addressOf(key).Key);
  const wanted = { Keys, ConsistentRead: true, ...bind({ ProjectionExpression: attributes }) };
  const { Responses } = await table.send(new dynamodb.BatchGetItemCommand({ RequestItems: { [name]: wanted } }));
  return Responses?.[name]?.map((item) => unmarshall(item)) ?? [];
}

/**
 * False if the condition failed. That does not prove that nothing was written: after a lost reply the SDK tries again,
 * and fails on its own first write. Read again to know.
 */
export async function putItem(key: string, fields: Fields, condition?: string, values?: Fields): Promise<boolean> {
  const { TableName, Key } = addressOf(key);
  const put = { TableName, Item: { ...Key, ...itemOf(fields) }, ...bind({ ConditionExpression: condition }, values) };
  return (await nullOn(REFUSED, table.send(new dynamodb.PutItemCommand(put)))) !== null;
}

/** The item after the update, or `null` if the condition failed. As in `putItem`, it may have been written even so. */
export async function updateItem(
  key: string,
  update: string,
  condition?: string,
  values?: Fields,
): Promise<Fields | null> {
  const expressions = bind({ UpdateExpression: update, ConditionExpression: condition }, values);
  const command = new dynamodb.UpdateItemCommand({ ...addressOf(key), ...expressions, ReturnValues: "ALL_NEW" });
  const updated = (await nullOn(REFUSED, table.send(command)))?.Attributes;
  return updated ? unmarshall(updated) : null;
}

export async function deleteItem(key: string): Promise<void> {
  await table.send(new dynamodb.DeleteItemCommand(addressOf(key)));
}

interface Query {
  readonly index: keyof typeof INDEXES;
  readonly where: string;
  readonly values: Fields;
  readonly pageSize?: number;
  readonly descending?: boolean;
}

/** An index's entries. It lags behind the items, and what it holds of them is text. */
export async function* queryIndex(query: Query): AsyncGenerator<Record<string, string>> {
  const { index, where, values, pageSize, descending } = query;
  const scope = { TableName: setting("PARLOR_TABLE"), IndexName: index, ScanIndexForward: !descending };
  const input = { ...scope, ...bind({ KeyConditionExpression: where }, values) };
  for await (const { Items = [] } of dynamodb.paginateQuery({ client: table, pageSize }, input))
    yield* Items.map((item) => unmarshall(item));
}

/** One attribute of the first entries: one more than `limit` if there is one, so that a last page is known to be the last. */
export async function queryPage(query: Query, attribute: string, limit: number): Promise<string[]> {
  const found: string[] = [];
  for await (const entry of queryIndex({ ...query, pageSize: limit + 1 }))
    if (found.push(`${entry[attribute]}`) > limit) break;
  return found;
}

/** The ids of the jobs, games or deleted jobs marked due before a time, oldest first. Some may be due no longer. */
export async function* listDue(kind: "job" | "game" | "deleted", before: Date): AsyncGenerator<string> {
  const values = { kind, before: before.toISOString() };
  for await (const entry of queryIndex({ index: "due", where: "due = :kind AND dueSince < :before", values }))
    yield `${entry[PARTITION_KEY]}`.replace(/^\w+#/, "");
}

function addressOf(key: string): { TableName: string; Key: Item } {
  return { TableName: setting("PARLOR_TABLE"), Key: { [PARTITION_KEY]: { S: key } } };
}

function itemOf(fields: Fields): Item {
  return marshall(fields, { removeUndefinedValues: true });
}

/** Adds the names and values that the expressions use. DynamoDB refuses an unused one, and an empty list of them. */
function bind(expressions: Record<string, string | undefined>, values: Fields = {}): object {
  const used = (pattern: RegExp, meaning: (word: string) => unknown): Fields | undefined => {
    const tokens = Object.values(expressions).join(" ").match(pattern);
    return tokens ? Object.fromEntries(tokens.map((token) => [token, meaning(token.slice(1))])) : undefined;
  };
  const [names, bound] = [used(/#\w+/g, (word) => word), used(/:\w+/g, (word) => values[word])];
  return { ...expressions, ExpressionAttributeNames: names, ExpressionAttributeValues: bound && itemOf(bound) };
}
