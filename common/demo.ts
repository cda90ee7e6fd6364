/** The demo's owner. Its password is made anew at each start, and is the secret in the printed link. */
export const DEMO_EMAIL = "demo@lanekeeper.example";
