export interface Reply {
  readonly statusCode: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly isBase64Encoded?: boolean;
}

export function json(statusCode: number, value: unknown, headers: Reply["headers"] = {}): Reply {
  return {
    statusCode,
    headers: { "content-type": "application/json", ...headers },
    body: `${JSON.stringify(value)}\n`,
  };
}

export function text(mediaType: string, body: string, headers: Reply["headers"] = {}): Reply {
  return { statusCode: 200, headers: { "content-type": `${mediaType}; charset=utf-8`, ...headers }, body };
}
