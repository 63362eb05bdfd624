10 rem machine code stirs the screen, through a subroutine
20 for i=0 to 23:read b:poke 49152+i,b:next:sys 49152
30 data 162,0,189,0,4,32,17,192,157,0,4,232,208,244,76,0,192
40 data 24,101,251,42,133,251,96
