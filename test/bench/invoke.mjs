// node invoke.mjs BUNDLE CONTEXT EVENT…  Plain JavaScript, so that only the bundle's own start is measured.
const [bundle, context, ...events] = process.argv.slice(2);
const { handler } = await import(bundle);
for (const event of events) {
  const reply = await handler(JSON.parse(event), { ...JSON.parse(context), getRemainingTimeInMillis: () => 120_000 });
  if (reply.batchItemFailures?.length) throw new Error(`A task failed: ${event}`);
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
