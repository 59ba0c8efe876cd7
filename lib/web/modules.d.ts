declare module "*.css";

/** The texts in docs/examples, by file name. lib/build/page.js makes this module. */
declare module "virtual:examples" {
  const examples: Readonly<Record<string, string>> & { readonly "traditional.txt": string };
  export default examples;
}

/** The sections of docs/config.md on the format and the options, as HTML. lib/build/page.js makes this module too. */
declare module "virtual:format" {
  const format: { readonly markup: string };
  export default format;
}
