-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Key" (
    "id" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT,
    "executor" TEXT,
    "ceiling" TEXT,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "createdBy" TEXT NOT NULL,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "Key_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "actorId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Link" (
    "id" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "role" TEXT,
    "label" TEXT,
    "userId" TEXT,
    "createdById" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "message" TEXT NOT NULL,
    "project" TEXT,
    "model" TEXT,
    "callId" TEXT,
    "incidentId" TEXT,
    "closedAt" TIMESTAMP(3),
    "closedBy" TEXT,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "kinds" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "sealedUrl" TEXT NOT NULL,
    "sealedSecret" TEXT NOT NULL,
    "dashboardUrl" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "facts" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMP(3),
    "triedAt" TIMESTAMP(3),
    "failure" TEXT,

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Budget" (
    "account" TEXT NOT NULL,
    "limitNanos" BIGINT NOT NULL,
    "per" TEXT NOT NULL,

    CONSTRAINT "Budget_pkey" PRIMARY KEY ("account")
);

-- CreateTable
CREATE TABLE "Spend" (
    "account" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "spentNanos" BIGINT NOT NULL,
    "reservedNanos" BIGINT NOT NULL,

    CONSTRAINT "Spend_pkey" PRIMARY KEY ("account","period")
);

-- CreateTable
CREATE TABLE "Replica" (
    "id" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,
    "batch" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Replica_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Spender" (
    "id" BIGINT NOT NULL,
    "facet" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "firstDay" TEXT NOT NULL,
    "lastDay" TEXT NOT NULL,
    "attempts" BIGINT NOT NULL,
    "unpriced" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "Spender_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SpendRollup" (
    "facet" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "lane" TEXT NOT NULL,
    "spenderId" BIGINT NOT NULL,
    "attempts" BIGINT NOT NULL,
    "unpriced" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,
    "attemptsBefore" BIGINT,
    "unpricedBefore" BIGINT,
    "costNanosBefore" BIGINT,

    CONSTRAINT "SpendRollup_pkey" PRIMARY KEY ("facet","day","project","name","lane")
);

-- CreateTable
CREATE TABLE "Fleet" (
    "id" INTEGER NOT NULL,
    "ceiling" TEXT NOT NULL DEFAULT 'paid',
    "backupChain" TEXT,
    "timeZone" TEXT NOT NULL DEFAULT 'UTC',

    CONSTRAINT "Fleet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Counter" (
    "name" TEXT NOT NULL,
    "value" BIGINT NOT NULL,

    CONSTRAINT "Counter_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Event" (
    "seq" BIGINT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "topic" TEXT NOT NULL,
    "revision" INTEGER,
    "subjects" TEXT NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Executor" (
    "name" TEXT NOT NULL,
    "classes" TEXT NOT NULL,
    "description" TEXT,

    CONSTRAINT "Executor_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "ToolHint" (
    "id" TEXT NOT NULL,
    "preferredExecutor" TEXT,
    "executionClass" TEXT,
    "risk" TEXT,
    "costHint" TEXT,
    "concurrencySafe" BOOLEAN,

    CONSTRAINT "ToolHint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SeenTool" (
    "id" TEXT NOT NULL,
    "calls" BIGINT NOT NULL,
    "lastSeenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SeenTool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AdviceRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "executor" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "AdviceRollup_pkey" PRIMARY KEY ("stepS","start","project","executor","outcome")
);

-- CreateTable
CREATE TABLE "Delegator" (
    "taskId" TEXT NOT NULL,
    "depth" INTEGER NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "keyId" TEXT,
    "runId" TEXT,
    "fromTaskId" TEXT,

    CONSTRAINT "Delegator_pkey" PRIMARY KEY ("taskId","depth")
);

-- CreateTable
CREATE TABLE "Hold" (
    "id" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "project" TEXT,
    "agent" TEXT,
    "taskId" TEXT,
    "mode" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "placedBy" TEXT NOT NULL,
    "placedAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "releasedAt" TIMESTAMP(3),
    "releasedBy" TEXT,

    CONSTRAINT "Hold_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "project" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastSeenAt" TIMESTAMP(3),
    "lastHeartbeatAt" TIMESTAMP(3),
    "lastCallAt" TIMESTAMP(3),
    "lastClaimAt" TIMESTAMP(3),
    "executor" TEXT,
    "ownLogin" BOOLEAN,
    "isRecovering" BOOLEAN,
    "phase" TEXT,
    "progressAt" TIMESTAMP(3),

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("project","name")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "input" TEXT,
    "clientKey" TEXT,
    "priority" INTEGER NOT NULL DEFAULT 0,
    "ceiling" TEXT,
    "budgetNanos" BIGINT,
    "executor" TEXT,
    "queue" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "isReady" BOOLEAN NOT NULL,
    "readyAt" TIMESTAMP(3),
    "neededNanos" BIGINT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "returns" INTEGER NOT NULL DEFAULT 0,
    "ending" TEXT,
    "result" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "createdBy" TEXT NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lease" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "liveTaskId" TEXT,
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "keyId" TEXT NOT NULL,
    "claimId" TEXT,
    "ceiling" TEXT,
    "ownLogin" BOOLEAN NOT NULL,
    "claimedAt" TIMESTAMP(3) NOT NULL,
    "renewedAt" TIMESTAMP(3) NOT NULL,
    "activeAt" TIMESTAMP(3) NOT NULL,
    "nudges" INTEGER NOT NULL DEFAULT 0,
    "nudgedAt" TIMESTAMP(3),
    "ending" TEXT,
    "endedAt" TIMESTAMP(3),
    "holdId" TEXT,
    "result" TEXT,

    CONSTRAINT "Lease_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "taskId" TEXT,
    "kind" TEXT NOT NULL,
    "exitCode" INTEGER,
    "durationMs" INTEGER,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Acknowledgement" (
    "holdId" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Acknowledgement_pkey" PRIMARY KEY ("holdId","project","agent")
);

-- CreateTable
CREATE TABLE "ExecutionRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "ExecutionRollup_pkey" PRIMARY KEY ("stepS","start","project","ending")
);

-- CreateTable
CREATE TABLE "LeaseUsage" (
    "leaseId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,
    "lastCallAt" TIMESTAMP(3) NOT NULL,
    "lastAnswerAt" TIMESTAMP(3),
    "lastOutageAt" TIMESTAMP(3),
    "neededNanos" BIGINT,

    CONSTRAINT "LeaseUsage_pkey" PRIMARY KEY ("leaseId")
);

-- CreateTable
CREATE TABLE "CrossingReport" (
    "project" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "CrossingReport_pkey" PRIMARY KEY ("project","id")
);

-- CreateTable
CREATE TABLE "Incident" (
    "id" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "fromModel" TEXT,
    "toModel" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "fromLane" TEXT,
    "toLane" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "firstAt" TIMESTAMP(3) NOT NULL,
    "lastCrossingId" TEXT NOT NULL,
    "openingId" TEXT,
    "acknowledgedAt" TIMESTAMP(3),
    "acknowledgedBy" TEXT,
    "note" TEXT,
    "reviewedCount" INTEGER NOT NULL DEFAULT 0,
    "reviewedCostNanos" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "Incident_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Call" (
    "id" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT,
    "taskId" TEXT,
    "leaseId" TEXT,
    "runId" TEXT,
    "keyId" TEXT NOT NULL,
    "accounts" TEXT,
    "replica" TEXT NOT NULL,
    "neededNanos" BIGINT,
    "wire" TEXT NOT NULL,
    "requested" TEXT NOT NULL,
    "stream" BOOLEAN NOT NULL,
    "ceiling" TEXT NOT NULL,
    "droppedPin" TEXT,
    "outcome" TEXT NOT NULL,
    "cause" TEXT,
    "status" INTEGER,
    "model" TEXT,
    "lane" TEXT,
    "attempts" INTEGER NOT NULL,
    "durationMs" INTEGER,

    CONSTRAINT "Call_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "callId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "lane" TEXT NOT NULL,
    "offsetMs" INTEGER NOT NULL,
    "firstContentMs" INTEGER,
    "durationMs" INTEGER,
    "cause" TEXT,
    "status" INTEGER,
    "inputTokens" INTEGER,
    "cacheReadTokens" INTEGER,
    "cacheWriteTokens" INTEGER,
    "outputTokens" INTEGER,
    "metering" TEXT,
    "costNanos" BIGINT,
    "reservedNanos" BIGINT,
    "day" TEXT,
    "omitted" TEXT,
    "skippedEvents" INTEGER,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("callId","number")
);

-- CreateTable
CREATE TABLE "Crossing" (
    "id" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "callId" TEXT,
    "outcome" TEXT NOT NULL,
    "fromModel" TEXT,
    "fromLane" TEXT,
    "toModel" TEXT NOT NULL,
    "toLane" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "status" INTEGER,
    "ceiling" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT,
    "taskId" TEXT,
    "revision" INTEGER NOT NULL,
    "costNanos" BIGINT,

    CONSTRAINT "Crossing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TrafficRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "lane" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "TrafficRollup_pkey" PRIMARY KEY ("stepS","start","project","model","lane")
);

-- CreateTable
CREATE TABLE "FleetTrafficRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "lane" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "FleetTrafficRollup_pkey" PRIMARY KEY ("stepS","start","lane")
);

-- CreateTable
CREATE TABLE "AgentRollup" (
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "lane" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "AgentRollup_pkey" PRIMARY KEY ("project","agent","start","lane")
);

-- CreateTable
CREATE TABLE "CrossingRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "project" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "fromLane" TEXT NOT NULL,
    "toLane" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "CrossingRollup_pkey" PRIMARY KEY ("stepS","start","project","outcome","fromLane","toLane","cause")
);

-- CreateTable
CREATE TABLE "FleetCrossingRollup" (
    "stepS" INTEGER NOT NULL,
    "start" TIMESTAMP(3) NOT NULL,
    "outcome" TEXT NOT NULL,
    "fromLane" TEXT NOT NULL,
    "toLane" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "FleetCrossingRollup_pkey" PRIMARY KEY ("stepS","start","outcome","fromLane","toLane","cause")
);

-- CreateTable
CREATE TABLE "Project" (
    "name" TEXT NOT NULL,
    "ceiling" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Pin" (
    "project" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "chain" TEXT NOT NULL,
    "model" TEXT NOT NULL,

    CONSTRAINT "Pin_pkey" PRIMARY KEY ("project","agent","chain")
);

-- CreateTable
CREATE TABLE "Provider" (
    "name" TEXT NOT NULL,
    "baseUrl" TEXT,
    "wires" TEXT NOT NULL DEFAULT '["chat"]',
    "ownHardware" BOOLEAN NOT NULL DEFAULT false,
    "apiKeyEnv" TEXT,
    "apiKeySealed" TEXT,
    "maxConcurrent" INTEGER,
    "rpm" INTEGER,
    "discoverEveryH" INTEGER,
    "retired" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Provider_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Listing" (
    "provider" TEXT NOT NULL,
    "triedAt" TIMESTAMP(3) NOT NULL,
    "problem" TEXT,
    "listedAt" TIMESTAMP(3),
    "baseUrl" TEXT,
    "models" TEXT NOT NULL DEFAULT '[]',

    CONSTRAINT "Listing_pkey" PRIMARY KEY ("provider")
);

-- CreateTable
CREATE TABLE "Model" (
    "id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "lane" TEXT,
    "evidence" TEXT,
    "verifiedOn" TEXT,
    "suspension" TEXT,
    "status" TEXT NOT NULL DEFAULT 'active',
    "vanishedOn" TEXT,
    "remoteHost" TEXT,
    "capability" TEXT,
    "preferredExecutor" TEXT,
    "executionClass" TEXT,
    "risk" TEXT,
    "costHint" TEXT,
    "concurrencySafe" BOOLEAN,
    "priceInNanos" BIGINT,
    "priceOutNanos" BIGINT,
    "priceCacheReadNanos" BIGINT,
    "priceCacheWriteNanos" BIGINT,
    "priceLongInNanos" BIGINT,
    "priceLongOutNanos" BIGINT,
    "longContextTokens" INTEGER,
    "contextWindow" INTEGER,
    "maxOutputTokens" INTEGER,
    "maxConcurrent" INTEGER,
    "rpm" INTEGER,
    "firstTokenTimeoutS" DOUBLE PRECISION,
    "idleTimeoutS" DOUBLE PRECISION,
    "timeoutS" DOUBLE PRECISION,

    CONSTRAINT "Model_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Chain" (
    "name" TEXT NOT NULL,
    "models" TEXT NOT NULL,
    "aliases" TEXT NOT NULL DEFAULT '[]',
    "delivery" TEXT NOT NULL DEFAULT 'stream',
    "retries" INTEGER NOT NULL DEFAULT 1,
    "maxWaitS" DOUBLE PRECISION NOT NULL DEFAULT 5,
    "cooldownS" DOUBLE PRECISION NOT NULL DEFAULT 15,

    CONSTRAINT "Chain_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "controlHash" TEXT NOT NULL,
    "creatorHash" TEXT NOT NULL,
    "creatorKeyId" TEXT,
    "createdBy" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "agent" TEXT,
    "program" TEXT NOT NULL,
    "ceiling" TEXT NOT NULL,
    "budgetNanos" BIGINT,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "renewedAt" TIMESTAMP(3) NOT NULL,
    "ending" TEXT,
    "endedAt" TIMESTAMP(3),
    "exitCode" INTEGER,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunTally" (
    "runId" TEXT NOT NULL,
    "started" INTEGER NOT NULL,
    "crossed" INTEGER NOT NULL,
    "blocked" INTEGER NOT NULL,

    CONSTRAINT "RunTally_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "RunUsage" (
    "runId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "lane" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "RunUsage_pkey" PRIMARY KEY ("runId","model","lane")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Key_hash_key" ON "Key"("hash");

-- CreateIndex
CREATE INDEX "Key_project_id_idx" ON "Key"("project", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_action_id_idx" ON "AuditEntry"("action", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_subject_id_idx" ON "AuditEntry"("subject", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_actorId_id_idx" ON "AuditEntry"("actorId", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_actorId_action_id_idx" ON "AuditEntry"("actorId", "action", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Link_hash_key" ON "Link"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Alert_key_key" ON "Alert"("key");

-- CreateIndex
CREATE INDEX "Alert_closedAt_id_idx" ON "Alert"("closedAt", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_id_idx" ON "WebhookDelivery"("webhookId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_dueAt_idx" ON "WebhookDelivery"("webhookId", "dueAt");

-- CreateIndex
CREATE INDEX "Spender_facet_lastDay_idx" ON "Spender"("facet", "lastDay");

-- CreateIndex
CREATE INDEX "SpendRollup_spenderId_day_costNanosBefore_idx" ON "SpendRollup"("spenderId", "day", "costNanosBefore");

-- CreateIndex
CREATE INDEX "Delegator_depth_taskId_idx" ON "Delegator"("depth", "taskId");

-- CreateIndex
CREATE INDEX "Delegator_project_agent_idx" ON "Delegator"("project", "agent");

-- CreateIndex
CREATE INDEX "Delegator_fromTaskId_idx" ON "Delegator"("fromTaskId");

-- CreateIndex
CREATE INDEX "Hold_releasedAt_id_idx" ON "Hold"("releasedAt", "id");

-- CreateIndex
CREATE INDEX "Hold_project_agent_id_idx" ON "Hold"("project", "agent", "id");

-- CreateIndex
CREATE INDEX "Task_isReady_queue_priority_id_idx" ON "Task"("isReady", "queue", "priority" DESC, "id");

-- CreateIndex
CREATE INDEX "Task_readyAt_idx" ON "Task"("readyAt");

-- CreateIndex
CREATE INDEX "Task_project_neededNanos_idx" ON "Task"("project", "neededNanos") WHERE ("neededNanos" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Task_state_id_idx" ON "Task"("state", "id");

-- CreateIndex
CREATE INDEX "Task_project_id_idx" ON "Task"("project", "id");

-- CreateIndex
CREATE INDEX "Task_project_state_id_idx" ON "Task"("project", "state", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Task_project_clientKey_key" ON "Task"("project", "clientKey");

-- CreateIndex
CREATE UNIQUE INDEX "Lease_hash_key" ON "Lease"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Lease_liveTaskId_key" ON "Lease"("liveTaskId");

-- CreateIndex
CREATE INDEX "Lease_ending_project_agent_idx" ON "Lease"("ending", "project", "agent");

-- CreateIndex
CREATE INDEX "Lease_ending_claimId_idx" ON "Lease"("ending", "claimId");

-- CreateIndex
CREATE INDEX "Lease_taskId_id_idx" ON "Lease"("taskId", "id");

-- CreateIndex
CREATE INDEX "Lease_project_agent_id_idx" ON "Lease"("project", "agent", "id");

-- CreateIndex
CREATE INDEX "Activity_project_agent_id_idx" ON "Activity"("project", "agent", "id");

-- CreateIndex
CREATE INDEX "LeaseUsage_taskId_idx" ON "LeaseUsage"("taskId");

-- CreateIndex
CREATE INDEX "Incident_lastCrossingId_idx" ON "Incident"("lastCrossingId");

-- CreateIndex
CREATE INDEX "Incident_openingId_idx" ON "Incident"("openingId");

-- CreateIndex
CREATE INDEX "Call_project_agent_id_idx" ON "Call"("project", "agent", "id");

-- CreateIndex
CREATE INDEX "Call_taskId_id_idx" ON "Call"("taskId", "id") WHERE ("taskId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Call_outcome_id_idx" ON "Call"("outcome", "id") WHERE (outcome <> 'answered');

-- CreateIndex
CREATE INDEX "Call_maybe_paid_idx" ON "Call"("id") WHERE (lane = 'paid' OR attempts > 1);

-- CreateIndex
CREATE INDEX "Crossing_callId_idx" ON "Crossing"("callId");

-- CreateIndex
CREATE INDEX "Crossing_project_id_idx" ON "Crossing"("project", "id");

-- CreateIndex
CREATE INDEX "Crossing_agent_id_idx" ON "Crossing"("agent", "id");

-- CreateIndex
CREATE INDEX "Crossing_outcome_id_idx" ON "Crossing"("outcome", "id");

-- CreateIndex
CREATE INDEX "Crossing_cause_id_idx" ON "Crossing"("cause", "id");

-- CreateIndex
CREATE INDEX "AgentRollup_start_idx" ON "AgentRollup"("start");

-- CreateIndex
CREATE INDEX "CrossingRollup_project_stepS_start_idx" ON "CrossingRollup"("project", "stepS", "start");

-- CreateIndex
CREATE INDEX "Model_provider_idx" ON "Model"("provider");

-- CreateIndex
CREATE UNIQUE INDEX "Run_hash_key" ON "Run"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Run_controlHash_key" ON "Run"("controlHash");

-- CreateIndex
CREATE INDEX "Run_ending_renewedAt_idx" ON "Run"("ending", "renewedAt");

-- CreateIndex
CREATE INDEX "Run_project_id_idx" ON "Run"("project", "id");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;
