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
-- Ids sort by time, so a block range index finds one and costs a command no index entry.
create index semel_outbox_message_by_id on semel_outbox_message using brin (id) with (autosummarize = on);

-- Gives committed messages their positions, which have no holes and never change. One row holds up to 1,000 messages
-- of one tenant: seqs[1] has position first_pos, and so on.
create table semel_outbox_batch (
    last_pos  bigint primary key,
    first_pos bigint not null,
    last_seq  bigint not null,
    newest_at timestamptz not null,
    tenant    text collate "C" not null,
    seqs      bigint[] not null
);

create index semel_outbox_batch_by_tenant on semel_outbox_batch (tenant, last_pos);
create index semel_outbox_batch_by_seq on semel_outbox_batch (tenant, last_seq);

-- One row.
create table semel_outbox_log (
    -- Retention has removed the positions up to here.
    removed_pos bigint not null,
    -- The positions up to here are on disk, so the feed may show them.
    durable_pos bigint not null
);

insert into semel_outbox_log values (0, 0);

create table semel_outbox_destination (
    name          text collate "C" primary key,
    -- Each message up to here was delivered at its first attempt, was filtered out, or has a delivery row.
    pos           bigint not null,
    paused        boolean not null default false,
    -- The receiver asked for no request before this time.
    resting_until timestamptz not null default '-infinity',
    -- The one round that may move pos.
    claim         uuid,
    claimed_until timestamptz not null default '-infinity',
    -- When a node last had this destination in its configuration.
    seen_at       timestamptz not null default now()
) with (fillfactor = 10);

-- The filters that applied after each position, so that a change of filter does not rewrite history.
create table semel_outbox_subscription (
    destination text collate "C" not null references semel_outbox_destination on delete cascade,
    after_pos   bigint not null,
    -- LIKE patterns. Null takes everything, here and in tenants.
    types       text[],
    tenants     text[],
    primary key (destination, after_pos)
);

-- Only for a delivery that was not done with at once: it failed, was slow, or waits behind one that did.
create table semel_outbox_delivery (
    destination     text collate "C" not null references semel_outbox_destination on delete cascade,
    pos             bigint not null,
    seq             bigint not null,
    message_id      uuid not null,
    tenant          text collate "C" not null,
    -- Names the destination and the aggregate: see semel_outbox_queue.
    queue           text collate "C" not null,
    status          text not null check (status in ('PENDING', 'DELIVERED', 'DEAD', 'DISCARDED')),
    open            boolean not null generated always as (status in ('PENDING', 'DEAD')) stored,
    attempts        int not null,
    -- The retry delays start again from this many attempts.
    redriven_after  int not null default 0,
    -- Set on an aggregate's first pending row alone. While an attempt runs, it is when that attempt counts as lost.
    next_attempt_at timestamptz,
    last_error      text,
    primary key (destination, pos)
);

create index semel_outbox_delivery_due on semel_outbox_delivery (destination, next_attempt_at)
    where next_attempt_at is not null;
create index semel_outbox_delivery_open on semel_outbox_delivery (queue, pos) where open;
create index semel_outbox_delivery_by_status on semel_outbox_delivery (status, tenant, seq);
create index semel_outbox_delivery_dead on semel_outbox_delivery (message_id) where status = 'DEAD';

-- Statistics from the time when a table was small must not slow the functions below once it is large. So they rule out
-- all but index scans and nested loops, word each condition so that one index fits best, and plan large jobs afresh.

create function semel_outbox_plan_for(size bigint) returns text language sql
    return set_config('plan_cache_mode', case when size > 8 then 'force_custom_plan' else 'force_generic_plan' end, true);

create function semel_outbox_queue(destination text, tenant text, aggregate_type text, aggregate_id text)
    returns text language sql stable
    return destination || ':'
        || encode(sha256(convert_to(array[tenant, aggregate_type, aggregate_id]::text, 'UTF8')), 'base64');

create function semel_outbox_takes(types text[], tenants text[], message_type text, message_tenant text)
    returns boolean language sql immutable
    return (types is null or message_type like any (types)) and (tenants is null or message_tenant = any (tenants));

create function semel_outbox_head() returns bigint language sql stable
    return coalesce((select max(last_pos) from semel_outbox_batch), (select removed_pos from semel_outbox_log));

-- Gives positions to up to 1,000 newly committed messages, and counts them. Call it in a transaction of its own.
--
-- The commit does not wait for the disk. That is safe because whatever builds on a position is logged after it: a
-- crash that loses a batch also loses every claim on it.
create function semel_outbox_sequence() returns int
    language plpgsql set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off
    set plan_cache_mode = force_generic_plan
as $$
declare
    committed bigint[];
    head      bigint;
begin
    perform set_config('synchronous_commit', 'off', true), pg_advisory_xact_lock(hashtext('semel'), hashtext('outbox'));
    committed := semel_commit_order_next('semel_outbox_message', 1000);
    if committed <> '{}' then
        perform semel_outbox_plan_for(cardinality(committed));
        head := semel_outbox_head();
        insert into semel_outbox_batch (last_pos, first_pos, last_seq, newest_at, tenant, seqs)
        select head + sum(count(*)) over running, head + sum(count(*)) over running - count(*) + 1,
               max(seq), max(occurred_at), tenant, array_agg(seq order by seq)
        from semel_outbox_message where seq = any (committed)
        group by tenant
        window running as (order by min(seq));
    end if;
    return cardinality(committed);
end
$$;

-- Claims a destination for one round if it has work and is free, or still held by the caller's previous claim.
create function semel_outbox_claim(
        target text, new_claim uuid, previous_claim uuid, lease interval, new_types text[], new_tenants text[])
    returns table (after_pos bigint, head_pos bigint, due boolean, sequenced int)
    language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan
as $$
begin
    sequenced := semel_outbox_sequence();
    head_pos := semel_outbox_head();
    due := (select next_attempt_at <= now() from semel_outbox_delivery
            where destination = target and next_attempt_at is not null order by next_attempt_at limit 1) is true;
    update semel_outbox_destination set claim = new_claim, claimed_until = now() + lease, seen_at = now()
    where name = (select name from semel_outbox_destination
                  where name = target and (due or pos < head_pos) and not paused and resting_until <= now()
                    and (claimed_until <= now() or claim = previous_claim)
                  for no key update skip locked)
    returning pos into after_pos;
    if not found then
        return;
    end if;
    if not exists (select from (select * from semel_outbox_subscription as s where s.destination = target
                                order by s.after_pos desc limit 1) as latest
                   where (types, tenants) is not distinct from (new_types, new_tenants)) then
        insert into semel_outbox_subscription values (target, after_pos, new_types, new_tenants)
        on conflict on constraint semel_outbox_subscription_pkey do update set types = new_types, tenants = new_tenants;
    end if;
    return next;
end
$$;

-- A delivery and its message's columns. As one nested value, each message's data would be read in full, also when
-- the round has no room for it.
create type semel_outbox_parcel as (
    pos bigint, attempts int, redriven_after int, held boolean,
    seq bigint, id uuid, command_id uuid, occurred_at timestamptz, number bigint, tenant text,
    aggregate_type text, aggregate_id text, type text, traceparent text, data text
);

-- The messages in a range of positions that pass a filter. One is held if its aggregate has an unfinished delivery.
create function semel_outbox_fresh(target text, after_pos bigint, through_pos bigint, types text[], tenants text[])
    returns setof semel_outbox_parcel
    language plpgsql set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
    set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan
as $$
declare
    troubled boolean := (select true from semel_outbox_delivery
                         where open and queue > target || ':' and queue < target || ';' order by queue limit 1) is true;
begin
    perform semel_outbox_plan_for(through_pos - after_pos);
    return query
    select b.first_pos + s.n - 1, 0, 0,
           troubled and (select true from semel_outbox_delivery as d
                         where d.open and d.queue = semel_outbox_queue(target, b.tenant, m.aggregate_type, m.aggregate_id)
                         order by d.pos limit 1) is true,
           m.*
    from semel_outbox_batch as b
        cross join unnest(b.seqs) with ordinality as s (seq, n)
        cross join lateral (select * from semel_outbox_message where seq = s.seq limit 1) as m
    where b.last_pos > after_pos and b.last_pos < through_pos + 1000 and b.first_pos <= through_pos
      and b.first_pos + s.n - 1 > after_pos and b.first_pos + s.n - 1 <= through_pos
      and semel_outbox_takes(types, tenants, m.type, b.tenant)
    order by 1;
end
$$;

-- The deliveries whose time has come, each followed by some of those that wait behind it.
create function semel_outbox_due(target text, max_rows int)
    returns setof semel_outbox_parcel
    language plpgsql stable set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
    set enable_bitmapscan = off set jit = off set plan_cache_mode = force_custom_plan
as $$
begin
    return query
    select line.pos, line.attempts, line.redriven_after, false, m.*
    from (select * from semel_outbox_delivery where destination = target and next_attempt_at <= now()
          order by next_attempt_at limit max_rows) as front
        cross join lateral (select * from semel_outbox_delivery as d where d.open and d.queue = front.queue
                            order by d.pos limit 50) as line
        join semel_outbox_message as m on m.seq = line.seq
    order by front.next_attempt_at, front.pos, line.pos
    limit max_rows;
end
$$;

-- Makes the first unfinished delivery due in the aggregates of the given deliveries, unless it is dead or has a time.
-- The caller holds the destination's row lock.
create function semel_outbox_promote(target text, changed bigint[]) returns int
    language plpgsql set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
    set enable_bitmapscan = off set jit = off set plan_cache_mode = force_custom_plan
as $$
declare
    promoted int;
begin
    update semel_outbox_delivery set next_attempt_at = now()
    where destination = target and status <> 'DEAD' and next_attempt_at is null and pos = any (array(
        select (select d.pos from semel_outbox_delivery as d where d.open and d.queue = touched.queue
                order by d.pos limit 1)
        from (select distinct queue from semel_outbox_delivery
              where destination = target and pos = any (changed)) as touched));
    get diagnostics promoted = row_count;
    return promoted;
end
$$;

-- Records what a round did, and hands its claim on to next_claim or gives it up. Without a claim it records the ends
-- of attempts that outlasted their round. Answers how many deliveries became due, or null if the claim was lost.
create function semel_outbox_settle(
        target text, held_claim uuid, next_claim uuid, lease interval, through_pos bigint, rest interval,
        positions bigint[], seqs bigint[], statuses text[], counts int[], waits float8[], errors text[])
    returns int
    language plpgsql set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off
as $$
begin
    if held_claim is null then
        perform from semel_outbox_destination where name = target for no key update;
    else
        update semel_outbox_destination
        set pos = through_pos, claim = next_claim,
            claimed_until = case when next_claim is null then '-infinity' else clock_timestamp() + lease end
        where name = target and claim = held_claim;
    end if;
    if not found then
        return null;
    end if;
    if rest > '0' then
        update semel_outbox_destination set resting_until = greatest(resting_until, clock_timestamp() + rest)
        where name = target;
    end if;
    if positions = '{}' then
        return 0;
    end if;
    insert into semel_outbox_delivery as d (destination, pos, seq, message_id, tenant, queue,
                                            status, attempts, next_attempt_at, last_error)
    select target, r.pos, m.seq, m.id, m.tenant,
           semel_outbox_queue(target, m.tenant, m.aggregate_type, m.aggregate_id), r.status, r.attempts,
           case when r.wait >= 0 then clock_timestamp() + make_interval(secs => r.wait) end, r.error
    from unnest(positions, seqs, statuses, counts, waits, errors) as r (pos, seq, status, attempts, wait, error)
        cross join lateral (select * from semel_outbox_message where seq = r.seq limit 1) as m
    on conflict (destination, pos) do update
        set status = excluded.status, attempts = excluded.attempts, next_attempt_at = excluded.next_attempt_at,
            last_error = coalesce(excluded.last_error, d.last_error)
        where d.status = 'PENDING' and d.attempts <= excluded.attempts;
    return semel_outbox_promote(target, positions);
end
$$;

-- Where each message stands at each destination that takes it.
create view semel_outbox_delivery_state as
select m.seq, m.id as message_id, dest.name as destination,
       coalesce(d.status, case when placed.pos <= dest.pos then 'DELIVERED' else 'PENDING' end) as status,
       coalesce(d.attempts, case when placed.pos <= dest.pos then 1 else 0 end) as attempts,
       d.last_error,
       case when d.next_attempt_at is not null then greatest(d.next_attempt_at, dest.resting_until) end
           as next_attempt_at
from semel_outbox_message as m
    left join lateral (select b.first_pos + array_position(b.seqs, m.seq) - 1 as pos from semel_outbox_batch as b
                       where b.tenant = m.tenant and b.last_seq >= m.seq and m.seq = any (b.seqs)
                       order by b.last_seq limit 1) as placed on true
    cross join semel_outbox_destination as dest
    cross join lateral (select * from semel_outbox_subscription as s
                        where s.destination = dest.name and (placed.pos is null or s.after_pos < placed.pos)
                        order by s.after_pos desc limit 1) as s
    left join lateral (select * from semel_outbox_delivery where destination = dest.name and pos = placed.pos limit 1)
        as d on true
where semel_outbox_takes(s.types, s.tenants, m.type, m.tenant);
