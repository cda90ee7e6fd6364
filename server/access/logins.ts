import { MAX_PASSWORD_LENGTH } from "@/common/password-limits";
import { withContextTracking } from "./context-tracking";
import type { Core } from "./core";
import { hashToken } from "./tokens";

const LOGIN_TTL_S = 30 * 24 * 3600;

async function createAuth({ config, db, log }: Core, cookiePrefix: string) {
  const [{ betterAuth }, { prismaAdapter }] = await Promise.all([
    import("better-auth/minimal"),
    import("better-auth/adapters/prisma"),
  ]);
  // The library lets this variable overrule its own `telemetry` option.
  delete process.env.BETTER_AUTH_TELEMETRY_ENDPOINT;
  return betterAuth({
    // It only needs one for the links and redirects of features that are not mounted.
    baseURL: "http://localhost",
    secret: config.secret,
    database: prismaAdapter(db.prisma, { provider: config.database.dialect }),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
    user: { additionalFields: { role: { type: "string", input: false } } },
    session: { expiresIn: LOGIN_TTL_S, disableSessionRefresh: true },
    // The routes throttle failed sign-ins, and the guard checks the origin of every request.
    rateLimit: { enabled: false },
    advanced: {
      cookiePrefix,
      // Its check asks for columns that only OAuth accounts use.
      database: { validateSchema: false },
      useSecureCookies: config.publicUrl?.startsWith("https:") ?? false,
      disableCSRFCheck: true,
      disableOriginCheck: false,
    },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.error(`logins: ${message}`) },
  });
}

/** better-auth, loaded with the first login: a server that only agents call never pays for it. */
export class Logins {
  /** Cookies ignore ports, so two servers on one machine need different names for theirs. */
  private readonly cookiePrefix: string;
  private auth?: ReturnType<typeof createAuth>;

  constructor(private readonly core: Core) {
    this.cookiePrefix = `lanekeeper-${hashToken(`cookie name ${core.config.secret}`).slice(0, 6)}`;
  }

  /** Never inside a transaction: it would stall, and its write would survive a rollback. */
  async handle(request: Request): Promise<Response> {
    const response = await withContextTracking(async () => (await this.load()).handler(request));
    if (response.status >= 500) await this.throwIfOutage();
    return response;
  }

  async find(cookie: string | undefined) {
    if (!cookie?.includes(this.cookiePrefix)) return null;
    const headers = new Headers({ cookie });
    return withContextTracking(async () => (await this.load()).api.getSession({ headers })).catch(
      async (error: unknown) => {
        await this.throwIfOutage();
        throw error;
      },
    );
  }

  /** The library hides why it failed. */
  private async throwIfOutage(): Promise<void> {
    await this.core.db.prisma.$queryRaw`SELECT 1`;
  }

  private load() {
    this.auth ??= createAuth(this.core, this.cookiePrefix);
    return this.auth;
  }
}
