-- A plan made while the table is nearly empty scans it, and a connection would keep that plan through a burst of
-- commands. So the table is not measured until it has some size, and it keeps its pages when it is purged.
alter table semel_idempotency_record
    set (autovacuum_analyze_threshold = 2000, autovacuum_vacuum_threshold = 2000, vacuum_truncate = false);

-- What follows is on the way from a commit to its handler, and is planned once for each connection. A function in
-- plain SQL, or a statement with a table's name pasted in, is planned at every call.
create or replace function semel_outbox_head() returns bigint
    language plpgsql stable set enable_seqscan = off set jit = off
as $$
begin
    return coalesce((select max(last_pos) from semel_outbox_batch), (select removed_pos from semel_outbox_log));
end
$$;

create view semel_commit_order_row (source, seq) as
select 'semel_outbox_message'::text, seq from semel_outbox_message
union all
select 'semel_audit_entry', seq from semel_audit_entry;

-- Hands out, ascending, up to max_rows seq values that have committed since the last call.
--
-- Whoever draws from a sequence holds a lock on it until after their commit is visible. So once the transactions that
-- held that lock after a gap was seen have all let go, one more look settles the gap for good. Transactions that never
-- touched the table play no part, and a slow writer delays nothing but its own rows.
create or replace function semel_commit_order_next(source_table text, max_rows int) returns bigint[]
    language plpgsql
    set enable_seqscan = off
    set enable_bitmapscan = off
    set jit = off
    set plan_cache_mode = force_generic_plan
as $$
declare
    old_state semel_commit_order;
    new_state semel_commit_order;
    writing   text[];
    prepared  boolean;
    settled   int8multirange := '{}';
    seqs      bigint[];
begin
    if current_setting('transaction_isolation') <> 'read committed' then
        raise exception 'Semel reads % in commit order, which needs the isolation level read committed', source_table;
    end if;
    if not pg_try_advisory_xact_lock(hashtext('semel'), source_table::regclass::oid::int) then
        return '{}';
    end if;
    select * into strict old_state from semel_commit_order where source = source_table;
    new_state := old_state;

    if not isempty(old_state.gaps) then
        select coalesce(array_agg(virtualtransaction), '{}'), coalesce(bool_or(pid is null), false)
        into writing, prepared
        from pg_locks
        where relation = (select pg_get_serial_sequence(source_table, 'seq')::regclass)
          and database = (select oid from pg_database where datname = current_database())
          and mode = 'RowExclusiveLock';
        -- A prepared transaction no longer goes by the id under which it wrote.
        if not prepared and not writing && old_state.writers then
            settled := case when writing = '{}' then old_state.gaps else old_state.watched end;
            new_state.watched := old_state.gaps;
            new_state.writers := writing;
        end if;
    end if;

    -- One statement, so one snapshot: no row is handed out before a lower one that committed earlier.
    seqs := array(
        select found.seq
        from unnest(old_state.gaps + int8multirange(int8range(old_state.high, 9223372036854775807, '()'))) as waiting,
             lateral (select seq from semel_commit_order_row
                      where source = source_table and seq >= lower(waiting) and seq < upper(waiting)
                      order by seq limit max_rows) as found
        order by found.seq limit max_rows);

    if cardinality(seqs) = max_rows then
        settled := settled * int8multirange(int8range(null, seqs[max_rows]));
    end if;
    new_state.high := greatest(old_state.high, seqs[cardinality(seqs)]);
    new_state.gaps := old_state.gaps - settled
        + int8multirange(int8range(old_state.high + 1, new_state.high + 1))
        - (select coalesce(range_agg(int8range(seq, seq + 1)), '{}') from unnest(seqs) as seq);
    new_state.watched := new_state.watched * new_state.gaps;
    if isempty(new_state.watched) then
        new_state.writers := '{}';
    end if;

    if new_state is distinct from old_state then
        update semel_commit_order
        set high = new_state.high, gaps = new_state.gaps, watched = new_state.watched, writers = new_state.writers
        where source = source_table;
    end if;
    return seqs;
end
$$;
