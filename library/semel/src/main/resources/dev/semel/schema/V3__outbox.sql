-- One row per event, written in the command's transaction.
create table semel_outbox_message (
    seq            bigint generated always as identity primary key,
    id             uuid not null,
    command_id     uuid,
    occurred_at    timestamptz not null,
    -- The event's number within its aggregate, from 1. Null where the aggregate keeps no count.
    number         bigint,
    tenant         text collate "C" not null,
    aggregate_type text collate "C" not null,
    aggregate_id   text collate "C" not null,
    type           text collate "C" not null,
    traceparent    text,
    -- JSON
    data           text not null
);

create index semel_outbox_message_by_aggregate on semel_outbox_message (aggregate_id, seq);
create index semel_outbox_message_by_tenant on semel_outbox_message (tenant, seq);
