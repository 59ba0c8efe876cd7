// Preloaded into each thread of `parlor serve`: sends the functions' calls to the peers.
if (process.env.AWS_LAMBDA_FUNCTION_NAME) {
  const peers = new URL(import.meta.url).searchParams;
  process.env.AWS_ENDPOINT_URL_S3 = peers.get("s3");
  process.env.AWS_ENDPOINT_URL_DYNAMODB = peers.get("dynamodb");
}
