import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  // `tsc` checks the whole project once; doing it again here would double the build.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};

export default config;
