import { readdirSync } from "node:fs";
import { test } from "vitest";
import { packagePath } from "@/common/package-root";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { serverProcess } from "@/tests/support/server-process";

const PATHS = readdirSync(packagePath("app", "(dashboard)"), { recursive: true })
  .filter((file) => /^[^[]*page\.tsx$/.test(file))
  .map((file) => `/${file.replace(/\/?page\.tsx$/, "")}`);

inBrowser("pages", () => {
  test("every page of a new server loads without an error", async () => {
    const page = await openAsOwner(await serverProcess("sqlite"), "/settings");
    for (const path of PATHS) {
      await page.goto(path);
      await expect(page.getByRole("heading", { level: 1 }), path).toBeVisible();
    }
  });
});
