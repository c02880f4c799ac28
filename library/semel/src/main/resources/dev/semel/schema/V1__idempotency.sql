-- One row per tenant, caller, scope and key.
create table semel_idempotency_record (
    -- A digest of those four. Its first 48 bits depend on tenant and key alone, so a range of ids finds a key.
    id              uuid primary key,
    -- The execution that holds the row or completed it. It is also the lease id.
    command_id      uuid not null,
    created_at      timestamptz not null,
    expires_at      timestamptz not null,
    -- Autonomous mode only: a joined command's lease is its transaction.
    lease_until     timestamptz,
    completed_at    timestamptz,
    response_code   smallint,
    status          text not null,
    tenant          text not null,
    caller          text not null,
    scope           text not null,
    idempotency_key text not null,
    fingerprint     bytea not null,
    resource_id     text,
    result          bytea
-- Room in the page for the result, so that completing a row touches no index.
) with (fillfactor = 60);

create index semel_idempotency_record_by_expiry on semel_idempotency_record (expires_at);
