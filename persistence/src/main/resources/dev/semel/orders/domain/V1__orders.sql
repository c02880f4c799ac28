create table purchase_order (
    -- Time-ordered, so it also sorts the list.
    id           uuid primary key,
    version      bigint not null,
    event_count  bigint not null,
    created_at   timestamptz not null,
    tenant       text collate "C" not null,
    status       text collate "C" not null,
    supplier     text not null,
    currency     text not null,
    total        numeric not null,
    created_by   text not null,
    submitted_by text,
    -- JSON. The lines are only ever read and replaced together.
    lines        text not null
);

create index purchase_order_by_status on purchase_order (tenant, status, id);
