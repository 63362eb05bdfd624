expect("ab 1 true","a\z
  b",#[[

]],[==[]]]==]=="]]")
expect("65 65 0 34 39",ord("\65\x41\0\"\'",1,5))
expect("a12.5b true","a"..1 ..2.5 .."b","ab".."c"=="a".."bc")
local s="hello"
expect("ell lo hello 0 e",sub(s,2,-2),sub(s,-2),sub(s,-9,9),#sub(s,4,2),sub(s,2,true))
expect("23 h o [nil] [nil]",sub(1234,2,3),s[1],s[-1],s[0],s.x)
expect("hi 0 0",chr(104,"105"),#chr(),ord(chr(256)))
expect("[nil] [nil] 49 [nil]",ord(s,6),ord(nil),ord(12),ord"")
expect("true true true","a"<"ab","a\0b">"a\0a","\200">"z")
expect("1 2 x",unpack(split"1, 2,x"))
expect("1 0 3",#split"",#split("",""),#split",,")
expect("string ab c",type(split("1",",",false)[1]),unpack(split("abc",2)))
expect("255 3.5 3.5 0 16",tonum("ff",1),tonum("229376",2),tonum("38000",3),tonum("x",4),tonum("1z",1))
expect("0 0 0 0",select("#",tonum"1e2"),select("#",tonum"-"),select("#",tonum"0x"),select("#",tonum()))
expect("0xffff8000 [thread] nil 1.5",tostr(-.5,3),tostr(cocreate(sin)),tostring(nil),tostring(1.5))
local a,b={},{}
expect("true false table: 0x",tostring(a)==tostring(a),tostring(a)==tostring(b),sub(tostring(a),1,9))
expect("0 nil boolean thread",select("#",type()),type(nil),type(true),type(cocreate(sin)))

local known={}
for i=1,3000 do known["key"..i]=i end
collect()
local sum=0
for i=1,3000 do sum+=known["k".."ey"..i]-i+1 end
expect("3000",sum)
