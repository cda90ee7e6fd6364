import { expect, test } from "vitest";
import { readFileText } from "./file-text";

const TEXT = "evidence: café\n";

test("UTF-8 is read with or without a byte order mark", () => {
  for (const mark of ["", "\uFEFF"]) expect(readFileText(Buffer.from(mark + TEXT))).toBe(TEXT);
});

test.for([
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
])("%s is refused by its cause", ([, bytes]) => {
  expect(() => readFileText(bytes)).toThrow("Save it as UTF-8");
});
