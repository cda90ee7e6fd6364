/** @type {import("next").NextConfig} */
export default {
  output: "export",
  // `tsc` checks the whole project once; doing it again here would double the build.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
