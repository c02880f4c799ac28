-- The baseline's load.lua, with each request from the next caller in the file TOKENS.
dofile(os.getenv("LOAD"))
local tokens, turn, plain = {}, 0, request
for token in io.lines(os.getenv("TOKENS")) do tokens[#tokens + 1] = "Bearer " .. token end

function request()
  turn = turn + 1
  wrk.headers["Authorization"] = tokens[turn % #tokens + 1]
  return plain()
end
