0 coL0,2,6:coL4,2,6:sC:v=6.9:s$="            ":t$=s$+s$:fOi=-8to15:?tA2)"{rvon}{yel}"s$t$
1 ifaB(i-3)<9tH?tA7)"{up}{rvon}{blk} "cH(30-(i<1))t$"{blk} ":ifi>0tH?tA19-i)"{up}{grn}{SHIFT-POUND}"leF(t$,2*i)"{CBM-*}"
2 nE:chA,7,2,"{rvon}{blk}  "+t$:chA,7,20,t$+"  ":?:?tA3)"{down}{rvon}{red} < "tA17)" start"tA34)" > "
3 c$(2)="{rvon}{CBM-V}{CBM-C}":c$(1)="{rvon}{SHIFT-POUND}  {CBM-*}{rvof}{down}{4 left}{CBM-C}  {CBM-V}":c$(0)="{rvon}{SHIFT-POUND}Q  Q{CBM-*}{down}{5 left}{CBM-I}{rvof}  {rvon}{CBM-I}{rvof}":c$=" M**N"
4 gEk$:k=aS(k$):s=k=157orsaNk<>29:r=(rork=13)aNv>0:ifv<0tHchA,14,5,"{rvon}{blk}low battery"
5 onsG(k)gO4:fOi=0to2:fOj=-1to0:x=21+j*(8-2*i):m=j=s:h=c(i)=j+2:b=hormaNi=0:goS9
6 chA,x,18-3.5*i,c$(i):ifi=0tHb=m:goS9:chA,x+2,17,"QQ":b=maNh:goS9:chA,x,16,c$
7 z=zorbaNi=0:nEj,i:vO-r*v:sO1-2*z,800,2-15*z:z=0
8 c(0)=c(1):c(1)=c(2):c(2)=-r*int(rN(1)*3):v=v+r*.04:gO4
9 coL1,2,5+(baNr)*v*.72:reT
