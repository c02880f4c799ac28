-- One row per event or audited change, written in the command's transaction.
create table semel_audit_entry (
    seq             bigint generated always as identity primary key,
    -- An event's entry has the event's id.
    id              uuid not null,
    command_id      uuid,
    occurred_at     timestamptz not null,
    tenant          text collate "C" not null,
    actor           text collate "C" not null,
    entity_type     text collate "C" not null,
    entity_id       text collate "C" not null,
    event_type      text collate "C" not null,
    request_id      text collate "C",
    idempotency_key text collate "C",
    result          text not null,
    changed_fields  text[] not null,
    -- JSON: the old and new values of the changed fields that opted in.
    changed_values  text
);

-- Every command pays for each of these. None is by time alone: such a search merges the tenant's few event types.
create index semel_audit_entry_by_event_type on semel_audit_entry (tenant, event_type, occurred_at, seq);
create index semel_audit_entry_by_actor on semel_audit_entry (actor, tenant, occurred_at, seq);
create index semel_audit_entry_by_entity on semel_audit_entry (entity_id, occurred_at, seq);
create index semel_audit_entry_by_request on semel_audit_entry (request_id, occurred_at, seq);
-- Keys are random, so inserts land all over this one. Hashing them keeps it small enough to stay in memory.
create index semel_audit_entry_by_key on semel_audit_entry (hashtext(idempotency_key));

-- One link of a tenant's hash chain, over the entries that committed since the link before it.
create table semel_audit_seal (
    tenant    text collate "C" not null,
    number    bigint not null,
    sealed_at timestamptz not null,
    hash      bytea not null,
    seqs      bigint[] not null,
    -- 32 bytes for each of seqs, so that a break can be traced to one entry.
    digests   bytea not null,
    primary key (tenant, number)
);

-- Digests do not compress.
alter table semel_audit_seal alter digests set storage external, alter seqs set storage external;

create function semel_audit_append_only() returns trigger language plpgsql as $$
begin
    if tg_op = 'DELETE' and current_setting('semel.audit_retention', true) = 'on' then
        return null;
    end if;
    raise exception '% is append-only: % is not allowed', tg_table_name, tg_op using errcode = 'insufficient_privilege';
end
$$;

create trigger append_only before update or delete or truncate on semel_audit_entry
    for each statement execute function semel_audit_append_only();
create trigger append_only before update or delete or truncate on semel_audit_seal
    for each statement execute function semel_audit_append_only();
alter table semel_audit_entry enable always trigger append_only;
alter table semel_audit_seal enable always trigger append_only;

-- Requests that left no committed fact. Best-effort, and no part of the chain.
create table semel_attempt (
    seq             bigint generated always as identity primary key,
    occurred_at     timestamptz not null,
    tenant          text collate "C" not null,
    caller          text not null,
    scope           text not null,
    idempotency_key text collate "C" not null,
    request_id      text collate "C",
    outcome         text not null,
    phase           text,
    error           text,
    -- Above 1 when a burst of like attempts was folded into this one.
    count           bigint not null
);

create index semel_attempt_by_key on semel_attempt (idempotency_key, tenant, occurred_at);
create index semel_attempt_by_request on semel_attempt (request_id, tenant);
create index semel_attempt_by_time on semel_attempt (occurred_at);

-- How a tenant's commands ended, per ten seconds.
create table semel_command_count (
    tenant     text collate "C" not null,
    start      timestamptz not null,
    executed   bigint not null,
    replayed   bigint not null,
    in_flight  bigint not null,
    mismatched bigint not null,
    failed     bigint not null,
    primary key (tenant, start)
);

create index semel_command_count_by_time on semel_command_count (start);
