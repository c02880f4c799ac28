create table wallet (
    owner text primary key,
    cents bigint not null check (cents >= 0)
);

create table payment (
    id          uuid primary key,
    payer       text not null references wallet,
    payee       text not null,
    cents       bigint not null check (cents > 0),
    event_count bigint not null
);
