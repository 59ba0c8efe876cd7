import { run, testInstall } from "./install.ts";

testInstall((copy) => {
  run(copy, ["git", "init"]);
  run(copy, ["git", "add", "--all"]);
  run(copy, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "All"]);
  return `git+file://${copy}`;
});
