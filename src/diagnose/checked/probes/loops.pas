var
  cairn_turns, cairn_states, cairn_changed: array[0..255] of int64;
  cairn_total, cairn_next, cairn_start: int64;

function cairn_mix(state: int64; const value; size: longint): int64;
var bits: int64;
begin
  bits := cairn_total;
  if size <= 8 then begin bits := 0; move(value, bits, size) end;
  cairn_mix := RolQWord(qword(state) and high(int64), 13) and high(int64) xor (bits and high(int64));
end;

function cairn_turn(loop: longint; state: int64): boolean;
var each: longint;
begin
  if cairn_total = 0 then cairn_start := GetTickCount64;
  inc(cairn_turns[loop]);
  if state <> cairn_states[loop] then cairn_changed[loop] := 1;
  cairn_states[loop] := state;
  inc(cairn_total);
  if cairn_total >= cairn_next then
  begin
    writeln(stderr);
    writeln(stderr, 'cairn-time ', int64(GetTickCount64) - cairn_start);
    for each := 0 to 255 do
    begin
      if cairn_turns[each] > 0 then writeln(stderr, 'cairn-loop ', each, ' ', cairn_turns[each], ' ', cairn_changed[each]);
      cairn_turns[each] := 0;
      cairn_changed[each] := 0;
    end;
    flush(stderr);
    cairn_next := cairn_total + cairn_total div 4 + 100;
  end;
  cairn_turn := false;
end;
