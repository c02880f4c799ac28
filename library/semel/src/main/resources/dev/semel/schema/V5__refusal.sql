-- Fails the transaction, so that a COMMIT which was sent along with the statement does not run.
create function semel_refuse(state text) returns int language plpgsql as $$
begin
    raise exception 'A statement that had to change a row changed none' using errcode = state;
end
$$;
