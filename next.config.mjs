// Not TypeScript: the server reads this file too, and would load a compiler for it.
/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `tsc` checks the whole project once; doing it again here would double the build.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
