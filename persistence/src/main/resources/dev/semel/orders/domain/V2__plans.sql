-- A plan made while the table is nearly empty scans it, and a connection would keep that plan through a burst of
-- commands. So the table is not measured until it has some size.
alter table purchase_order set (autovacuum_analyze_threshold = 2000, autovacuum_vacuum_threshold = 2000);
