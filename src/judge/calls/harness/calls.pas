{ It comes after a student's declarations, which may hide any name of the unit `system`. }
{$R-}{$Q-}{$WARNINGS OFF}
const cairn_real_tag = 1; cairn_text_tag = 2;
var
  { The last argument that was read, and its position from 1. }
  cairn_position, cairn_tag: system.longint;
  cairn_number: system.int64;
  cairn_decimal: system.double;
  cairn_string: system.ansistring;

procedure cairn_end(cairn_reply: system.ansistring);
begin
  system.writeln(#30, cairn_reply);
  system.flush(system.output)
end;

procedure cairn_begin;
begin
  while not system.eof do system.readln;
  cairn_end('call')
end;

procedure cairn_require(cairn_fits: system.boolean);
begin
  if cairn_fits then exit;
  system.writeln(#30, 'parameter ', cairn_position);
  system.halt(0)
end;

function cairn_read_shape: system.longint;
begin
  system.read(cairn_tag);
  cairn_read_shape := cairn_tag
end;

procedure cairn_read;
var cairn_at, cairn_byte: system.longint;
begin
  cairn_position := cairn_position + 1;
  system.read(cairn_tag);
  if cairn_tag = cairn_real_tag then system.read(cairn_decimal)
  else begin
    system.read(cairn_number);
    cairn_decimal := cairn_number
  end;
  if cairn_tag = cairn_text_tag then begin
    system.setlength(cairn_string, cairn_number);
    for cairn_at := 1 to cairn_number do begin
      system.read(cairn_byte);
      cairn_string[cairn_at] := system.chr(cairn_byte)
    end
  end
end;

function cairn_real: system.double;
begin
  cairn_read;
  cairn_require(cairn_tag <> cairn_text_tag);
  cairn_real := cairn_decimal
end;

function cairn_whole: system.int64;
begin
  cairn_read;
  cairn_require(cairn_tag <> cairn_text_tag);
  if cairn_tag = cairn_real_tag then begin
    cairn_require((system.frac(cairn_decimal) = 0) and (system.abs(cairn_decimal) < 9e18));
    cairn_number := system.trunc(cairn_decimal)
  end;
  cairn_whole := cairn_number
end;

function cairn_text: system.ansistring;
begin
  cairn_read;
  cairn_require(cairn_tag = cairn_text_tag);
  cairn_text := cairn_string
end;

function cairn_letter: system.char;
begin
  cairn_require(system.length(cairn_text) = 1);
  cairn_letter := cairn_string[1]
end;

procedure cairn_give(cairn_it: system.int64); overload;
begin system.writeln(#30, 'value ', cairn_it) end;

procedure cairn_give(cairn_it: system.qword); overload;
begin system.writeln(#30, 'value ', cairn_it) end;

procedure cairn_give(cairn_it: system.double); overload;
begin system.writeln(#30, 'value ', cairn_it) end;

procedure cairn_give(cairn_it: system.boolean); overload;
begin
  if cairn_it then cairn_end('value True') else cairn_end('value False')
end;

procedure cairn_give(cairn_it: system.ansistring); overload;
var cairn_at: system.longint;
begin
  system.write(#30, 'value "');
  for cairn_at := 1 to system.length(cairn_it) do
    if cairn_it[cairn_at] in [#0..#31, '"', '\'] then system.write('\x', system.hexstr(system.ord(cairn_it[cairn_at]), 2))
    else system.write(cairn_it[cairn_at]);
  system.writeln('"')
end;
