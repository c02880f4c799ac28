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

create index semel_audit_entry_by_time on semel_audit_entry (tenant, occurred_at);
create index semel_audit_entry_by_entity on semel_audit_entry (entity_id, occurred_at);
create index semel_audit_entry_by_key on semel_audit_entry (idempotency_key);
create index semel_audit_entry_by_request on semel_audit_entry (request_id);
create index semel_audit_entry_by_actor on semel_audit_entry (tenant, actor, occurred_at);
create index semel_audit_entry_by_event_type on semel_audit_entry (tenant, event_type, occurred_at);
