' Times the workloads of mmbasic's cost model, and writes calibrate.txt in the current directory.
' Run it on a Colour Maximite 2, copy that file to your computer, and enter
'
'   mmbasic calibrate calibrate.txt
'
' It takes about half a minute, and changes the screen mode several times. It also writes and deletes
' files named calib_*. To time one section, give its title on the command line.
'
' Each workload is one line, so that a profile attributes its causes to it alone.

OPTION EXPLICIT
CONST MIN_ELAPSED = 1500, QUOTE$ = CHR$(34)
DIM FLOAT started, elapsed, overhead, a, b = 0.7, d = 123.456, e, g
DIM INTEGER attempt, passes, i, n, j, k = 12345, m, p, q, s, x, y, w, h, r, c, f, z, z2
DIM heading$, l$, t$, u$, v$

OpenResults "calibrate.txt"
IF Section("Core") THEN Core
IF Section("Statements") THEN Statements
IF Section("Numbers") THEN Numbers
IF Section("Strings of 8") THEN Strings 8
IF Section("Strings of 40") THEN Strings 40
IF Section("Strings of 200") THEN Strings 200
IF Section("Arrays of 16") THEN Arrays 4
IF Section("Arrays of 256") THEN Arrays 16
IF Section("Arrays of 1024") THEN Arrays 32
IF Section("Arrays of 4096") THEN Arrays 64
IF Section("System") THEN Queries
' The mode, its bits, the write page, the source page, the size, and whether to time whole pages.
IF Section("Mode 1,8 page 0 size 12") THEN Drawing 1, 8, 0, 1, 12, 0
IF Section("Mode 1,8 page 0 size 120") THEN Drawing 1, 8, 0, 2, 120, 1
IF Section("Mode 1,8 page 1 size 44") THEN Drawing 1, 8, 1, 0, 44, 1
IF Section("Mode 8,16 page 0 size 24") THEN Drawing 8, 16, 0, 2, 24, 1
IF Section("Mode 8,16 page 2 size 88") THEN Drawing 8, 16, 2, 3, 88, 0
IF Section("Mode 7,8 page 0 size 52") THEN Drawing 7, 8, 0, 2, 52, 1
IF Section("Mode 7,8 page 2 size 8") THEN Drawing 7, 8, 2, 3, 8, 1
IF Section("Mode 7,12 page 1 size 16") THEN Drawing 7, 12, 1, 3, 16, 1
IF Section("Mode 7,16 page 3 size 68") THEN Drawing 7, 16, 3, 4, 68, 1
IF Section("Mode 3,16 page 0 size 32") THEN Drawing 3, 16, 0, 1, 32, 1
IF Section("Mode 2,16 page 0 size 60") THEN Drawing 2, 16, 0, 1, 60, 0
IF Section("Mode 1,16 page 0 size 40") THEN Drawing 1, 16, 0, 2, 40, 1
IF Section("Mode 8,12 page 1 size 28") THEN Drawing 8, 12, 1, 2, 28, 0
IF Section("Mode 8,32 page 0 size 36") AND INSTR(MM.DEVICE$, "G2") > 0 THEN Drawing 8, 32, 0, 2, 36, 0
IF Section("Sprites at 8 bits") THEN Sprites 8
IF Section("Sprites at 12 bits") THEN Sprites 12
IF Section("Sprites at 16 bits") THEN Sprites 16
IF Section("Sprites at 32 bits") AND INSTR(MM.DEVICE$, "G2") > 0 THEN Sprites 32
IF Section("Scene in mode 1,8") THEN Scene 1, 8, 0
IF Section("Scene in mode 7,8") THEN Scene 7, 8, 1
IF Section("Scene in mode 13,16") THEN Scene 13, 16, 0
IF Section("Scene in mode 2,16") THEN Scene 2, 16, 2
IF Section("Mixed data") THEN MixedData
' The fit does not use the validation sections.
IF Section("Validation: mode 1,8") THEN ValidateDrawing 1, 8, 0, 2
IF Section("Validation: mode 6,8") THEN ValidateDrawing 6, 8, 0, 3
IF Section("Validation: mode 8,12") THEN ValidateDrawing 8, 12, 1, 2
IF Section("Validation: mode 7,16") THEN ValidateDrawing 7, 16, 0, 4
IF Section("Validation: data") THEN ValidateData
' The firmware leaks memory in these, and a fuller heap makes every later allocation slower.
IF Section("Files") THEN CardFiles
IF Section("Matrices of order 2") THEN Determinants 2
IF Section("Matrices of order 3") THEN Determinants 3
IF Section("Matrices of order 4") THEN Determinants 4
' Last, because the firmware polls for interrupts from the first one that is armed until the end.
IF Section("Interrupts") THEN Interrupts
IF Section("Mixed interrupts") THEN MixedInterrupts
IF Section("Validation: interrupts") THEN ValidateInterrupts
CLOSE #1
MODE 1, 8 : CLS
PRINT "Wrote calibrate.txt"
END

Short: DATA 1,22,333,4
Wide: DATA 10,20,30,40,50,60,70,80,90,100,110,120,130,140,150,160,170,180,190,200,210,220,230,240
Floats: DATA 1.5,-22.25,333.125,0.004
Words: DATA "one","a longer item of text",three,"four"
Rows:
DATA 1,2,3,4,5,6,7,8
DATA 1,2,3,4,5,6,7,8
DATA 1,2,3,4,5,6,7,8
DATA 1,2,3,4,5,6,7,8
Far:

' Starts a section, and returns whether the command line selects it.
FUNCTION Section(title$)
  heading$ = title$
  Section = MM.CMDLINE$ = "" OR UCASE$(MM.CMDLINE$) = UCASE$(title$)
END FUNCTION

' The condition of each workload's DO loop. It sets the pass count n for the next attempt. The first
' attempt is one untimed pass, which skips a workload that the firmware rejects.
FUNCTION Timing(workload$)
  elapsed = (TIMER - started) * 1000 - overhead
  Timing = 1
  IF attempt = 0 THEN
    ON ERROR CLEAR : ON ERROR IGNORE
    n = 1 : passes = 0
  ELSEIF attempt = 1 AND MM.ERRNO <> 0 THEN
    Timing = 0
  ELSEIF attempt = 1 OR elapsed < MIN_ELAPSED THEN
    n = MIN(1 + INT(1.3 * MIN_ELAPSED * n / MAX(elapsed, 1)), 50 * n)
  ELSE
    PRINT #1, STR$(elapsed / n, 1, 3); " | "; STR$(passes); " | "; heading$; " | "; workload$
    Timing = 0
  ENDIF
  IF attempt THEN ON ERROR ABORT
  attempt = (attempt + 1) * Timing : INC passes, n
  started = TIMER
END FUNCTION

SUB OpenResults(file$)
  OPEN file$ FOR OUTPUT AS #1
  PRINT #1, "mmbasic calibration 1 | "; MM.DEVICE$; " | "; STR$(MM.INFO(VERSION)); " | "; MM.INFO(CPUSPEED)
  ' The time between two calls of Timing with no passes.
  DO WHILE TimingOverhead(""):FOR i=1 TO 0:NEXT:LOOP
END SUB

FUNCTION TimingOverhead(workload$)
  overhead = (TIMER - started) * 1000
  attempt = (attempt + 1) MOD 4 : TimingOverhead = attempt
  started = TIMER
END FUNCTION

' Statements like those that have published times.
SUB Core
  LOCAL FLOAT o(9), o2(9, 9)
  t$ = "hello world" : j = 5
  DO WHILE Timing("a=b"):FOR i=1 TO n:a=b:NEXT:LOOP
  DO WHILE Timing("a=b+d"):FOR i=1 TO n:a=b+d:NEXT:LOOP
  DO WHILE Timing("j=k+1"):FOR i=1 TO n:j=k+1:NEXT:LOOP
  DO WHILE Timing("a=b*1.000001+0.5"):FOR i=1 TO n:a=b*1.000001+0.5:NEXT:LOOP
  DO WHILE Timing("a=overhead*started"):FOR i=1 TO n:a=overhead*started:NEXT:LOOP
  DO WHILE Timing("j=k\7"):FOR i=1 TO n:j=k\7:NEXT:LOOP
  DO WHILE Timing("a=b^2"):FOR i=1 TO n:a=b^2:NEXT:LOOP
  DO WHILE Timing("INC a"):FOR i=1 TO n:INC a:NEXT:LOOP
  DO WHILE Timing("a=o(5)"):FOR i=1 TO n:a=o(5):NEXT:LOOP
  DO WHILE Timing("o(j AND 7)=b"):FOR i=1 TO n:o(j AND 7)=b:NEXT:LOOP
  DO WHILE Timing("a=o2(j AND 7,3)"):FOR i=1 TO n:a=o2(j AND 7,3):NEXT:LOOP
  DO WHILE Timing("a=ABS(b)"):FOR i=1 TO n:a=ABS(b):NEXT:LOOP
  DO WHILE Timing("a=SQR(d)"):FOR i=1 TO n:a=SQR(d):NEXT:LOOP
  DO WHILE Timing("a=SIN(b)"):FOR i=1 TO n:a=SIN(b):NEXT:LOOP
  DO WHILE Timing("a=b*PI"):FOR i=1 TO n:a=b*PI:NEXT:LOOP
  DO WHILE Timing("j=RGB(1,2,3)"):FOR i=1 TO n:j=RGB(1,2,3):NEXT:LOOP
  DO WHILE Timing("l$=STR$(k)"):FOR i=1 TO n:l$=STR$(k):NEXT:LOOP
  DO WHILE Timing("l$=LEFT$(t$,3)"):FOR i=1 TO n:l$=LEFT$(t$,3):NEXT:LOOP
  DO WHILE Timing("l$=t$+t$"):FOR i=1 TO n:l$=t$+t$:NEXT:LOOP
  DO WHILE Timing("Tick"):FOR i=1 TO n:Tick:NEXT:LOOP
  DO WHILE Timing("a=Twice(b)"):FOR i=1 TO n:a=Twice(b):NEXT:LOOP
  DO WHILE Timing("IF b>d THEN a=1"):FOR i=1 TO n
    IF b>d THEN a=1
  NEXT:LOOP
  DO WHILE Timing("IF b<d THEN a=1 ELSE a=2"):FOR i=1 TO n
    IF b<d THEN a=1 ELSE a=2
  NEXT:LOOP
END SUB

SUB Statements
  LOCAL INTEGER o(31), o2(3)
  DO WHILE Timing("RESTORE Short"):FOR i=1 TO n:RESTORE Short:NEXT:LOOP
  DO WHILE Timing("RESTORE Short:READ j"):FOR i=1 TO n:RESTORE Short:READ j:NEXT:LOOP
  DO WHILE Timing("RESTORE Short:READ j,m,p,q"):FOR i=1 TO n:RESTORE Short:READ j,m,p,q:NEXT:LOOP
  DO WHILE Timing("RESTORE Wide:READ j"):FOR i=1 TO n:RESTORE Wide:READ j:NEXT:LOOP
  DO WHILE Timing("RESTORE Wide:READ j,m,p,q"):FOR i=1 TO n:RESTORE Wide:READ j,m,p,q:NEXT:LOOP
  DO WHILE Timing("RESTORE Wide:READ j:READ m:READ p"):FOR i=1 TO n:RESTORE Wide:READ j:READ m:READ p:NEXT:LOOP
  DO WHILE Timing("RESTORE Floats:READ a,e"):FOR i=1 TO n:RESTORE Floats:READ a,e:NEXT:LOOP
  DO WHILE Timing("RESTORE Words:READ l$"):FOR i=1 TO n:RESTORE Words:READ l$:NEXT:LOOP
  DO WHILE Timing("RESTORE Words:READ l$,t$,u$,v$"):FOR i=1 TO n:RESTORE Words:READ l$,t$,u$,v$:NEXT:LOOP
  DO WHILE Timing("RESTORE Rows:READ o()"):FOR i=1 TO n:RESTORE Rows:READ o():NEXT:LOOP
  DO WHILE Timing("RESTORE Short:READ o2()"):FOR i=1 TO n:RESTORE Short:READ o2():NEXT:LOOP
  DO WHILE Timing("RESTORE Far:READ j"):FOR i=1 TO n:RESTORE Far:READ j:NEXT:LOOP
  DO WHILE Timing("READ SAVE:READ RESTORE"):FOR i=1 TO n:READ SAVE:READ RESTORE:NEXT:LOOP
  t$ = "Short"
  DO WHILE Timing("RESTORE t$"):FOR i=1 TO n:RESTORE t$:NEXT:LOOP
  DO WHILE Timing("a=EVAL('1')"):FOR i=1 TO n:a=EVAL("1"):NEXT:LOOP
  DO WHILE Timing("a=EVAL('b+d*2')"):FOR i=1 TO n:a=EVAL("b+d*2"):NEXT:LOOP
  DO WHILE Timing("a=EVAL('SIN(b)*COS(d)+SQR(k)')"):FOR i=1 TO n:a=EVAL("SIN(b)*COS(d)+SQR(k)"):NEXT:LOOP
  DO WHILE Timing("a=EVAL('12345.678+87654.321')"):FOR i=1 TO n:a=EVAL("12345.678+87654.321"):NEXT:LOOP
  DO WHILE Timing("l$=EVAL('heading$+heading$')"):FOR i=1 TO n:l$=EVAL("heading$+heading$"):NEXT:LOOP
  DO WHILE Timing("a=EVAL('(b+d)*(b-d)/(k+1)+(b*b-d*d)/(k+2)-b*3+d*4')"):FOR i=1 TO n:a=EVAL("(b+d)*(b-d)/(k+1)+(b*b-d*d)/(k+2)-b*3+d*4"):NEXT:LOOP
  DO WHILE Timing("a=EVAL('overhead+started+elapsed')"):FOR i=1 TO n:a=EVAL("overhead+started+elapsed"):NEXT:LOOP
  DO WHILE Timing("EXECUTE 'a=1'"):FOR i=1 TO n:EXECUTE "a=1":NEXT:LOOP
  DO WHILE Timing("EXECUTE 'a=b+d*2'"):FOR i=1 TO n:EXECUTE "a=b+d*2":NEXT:LOOP
  DO WHILE Timing("EXECUTE 'a=SIN(b)*COS(d)+SQR(k)'"):FOR i=1 TO n:EXECUTE "a=SIN(b)*COS(d)+SQR(k)":NEXT:LOOP
  DO WHILE Timing("EXECUTE 'a=overhead+started+elapsed+12345.678'"):FOR i=1 TO n:EXECUTE "a=overhead+started+elapsed+12345.678":NEXT:LOOP
  DO WHILE Timing("a=CALL('Twice',b)"):FOR i=1 TO n:a=CALL("Twice",b):NEXT:LOOP
  DO WHILE Timing("a=CHOICE(b<d,b,d)"):FOR i=1 TO n:a=CHOICE(b<d,b,d):NEXT:LOOP
  DO WHILE Timing("l$=CHOICE(b>d,'yes','no')"):FOR i=1 TO n:l$=CHOICE(b>d,"yes","no"):NEXT:LOOP
  DO WHILE Timing("a=1e3"):FOR i=1 TO n:a=1e3:NEXT:LOOP
  DO WHILE Timing("a=1.2345e-10"):FOR i=1 TO n:a=1.2345e-10:NEXT:LOOP
  DO WHILE Timing("j=&HFF00FF"):FOR i=1 TO n:j=&HFF00FF:NEXT:LOOP
  DO WHILE Timing("j=&B10101010"):FOR i=1 TO n:j=&B10101010:NEXT:LOOP
  DO WHILE Timing("FOR j=1 TO 1:NEXT"):FOR i=1 TO n:FOR j=1 TO 1:NEXT:NEXT:LOOP
  DO WHILE Timing("FOR j=1 TO 3:NEXT"):FOR i=1 TO n:FOR j=1 TO 3:NEXT:NEXT:LOOP
  DO WHILE Timing("FOR a=b TO 1 STEP 0.5:NEXT"):FOR i=1 TO n:FOR a=b TO 1 STEP 0.5:NEXT:NEXT:LOOP
  DO WHILE Timing("DO:EXIT DO:LOOP"):FOR i=1 TO n:DO:EXIT DO:LOOP:NEXT:LOOP
  DO WHILE Timing("DIM t1:ERASE t1"):FOR i=1 TO n:DIM t1:ERASE t1:NEXT:LOOP
  DO WHILE Timing("DIM t2(10):ERASE t2"):FOR i=1 TO n:DIM t2(10):ERASE t2:NEXT:LOOP
  DO WHILE Timing("DIM t3(1000):ERASE t3"):FOR i=1 TO n:DIM t3(1000):ERASE t3:NEXT:LOOP
  DO WHILE Timing("DIM t4$(100):ERASE t4$"):FOR i=1 TO n:DIM t4$(100):ERASE t4$:NEXT:LOOP
  DO WHILE Timing("DIM t5%(10000):ERASE t5%"):FOR i=1 TO n:DIM t5%(10000):ERASE t5%:NEXT:LOOP
  DO WHILE Timing("Scratch 10"):FOR i=1 TO n:Scratch 10:NEXT:LOOP
  DO WHILE Timing("Scratch 500"):FOR i=1 TO n:Scratch 500:NEXT:LOOP
  DO WHILE Timing("Scratch 5000"):FOR i=1 TO n:Scratch 5000:NEXT:LOOP
  DO WHILE Timing("Counter"):FOR i=1 TO n:Counter:NEXT:LOOP
  DO WHILE Timing("TextLocal"):FOR i=1 TO n:TextLocal:NEXT:LOOP
  DO WHILE Timing("ON ERROR SKIP:a=b"):FOR i=1 TO n:ON ERROR SKIP:a=b:NEXT:LOOP
  DO WHILE Timing("ON ERROR CLEAR"):FOR i=1 TO n:ON ERROR CLEAR:NEXT:LOOP
  DO WHILE Timing("ON ERROR ABORT"):FOR i=1 TO n:ON ERROR ABORT:NEXT:LOOP
  DO WHILE Timing("j=MM.ERRNO"):FOR i=1 TO n:j=MM.ERRNO:NEXT:LOOP
  DO WHILE Timing("l$=MM.ERRMSG$"):FOR i=1 TO n:l$=MM.ERRMSG$:NEXT:LOOP
  DO WHILE Timing("j=NOT k"):FOR i=1 TO n:j=NOT k:NEXT:LOOP
  DO WHILE Timing("j=INV k"):FOR i=1 TO n:j=INV k:NEXT:LOOP
  DO WHILE Timing("a=-b"):FOR i=1 TO n:a=-b:NEXT:LOOP
  DO WHILE Timing("j=k<<3"):FOR i=1 TO n:j=k<<3:NEXT:LOOP
  DO WHILE Timing("j=k MOD 7"):FOR i=1 TO n:j=k MOD 7:NEXT:LOOP
  DO WHILE Timing("a=b^d"):FOR i=1 TO n:a=b^d:NEXT:LOOP
  DO WHILE Timing("a=d^0.5"):FOR i=1 TO n:a=d^0.5:NEXT:LOOP
  DO WHILE Timing("j=3^5"):FOR i=1 TO n:j=3^5:NEXT:LOOP
END SUB

DATA 1

FUNCTION Twice(number)
  Twice = 2 * number
END FUNCTION

SUB Scratch(count%)
  LOCAL work(count%)
END SUB

SUB Counter
  STATIC INTEGER calls
END SUB

SUB TextLocal
  LOCAL text$
END SUB

SUB Numbers
  LOCAL FLOAT q1(4), q2(4), q3(4), v1(2), v2(2), v3(2), pid(13)
  DO WHILE Timing("a=INT(d)"):FOR i=1 TO n:a=INT(d):NEXT:LOOP
  DO WHILE Timing("j=INT(d)"):FOR i=1 TO n:j=INT(d):NEXT:LOOP
  DO WHILE Timing("a=FIX(d)"):FOR i=1 TO n:a=FIX(d):NEXT:LOOP
  DO WHILE Timing("a=CINT(d)"):FOR i=1 TO n:a=CINT(d):NEXT:LOOP
  DO WHILE Timing("a=SGN(d)"):FOR i=1 TO n:a=SGN(d):NEXT:LOOP
  DO WHILE Timing("a=MAX(b,d)"):FOR i=1 TO n:a=MAX(b,d):NEXT:LOOP
  DO WHILE Timing("a=MAX(b,d,k,2)"):FOR i=1 TO n:a=MAX(b,d,k,2):NEXT:LOOP
  DO WHILE Timing("a=MIN(b,d)"):FOR i=1 TO n:a=MIN(b,d):NEXT:LOOP
  DO WHILE Timing("j=MIN(k,100)"):FOR i=1 TO n:j=MIN(k,100):NEXT:LOOP
  DO WHILE Timing("a=LOG(d)"):FOR i=1 TO n:a=LOG(d):NEXT:LOOP
  DO WHILE Timing("a=EXP(b)"):FOR i=1 TO n:a=EXP(b):NEXT:LOOP
  DO WHILE Timing("a=COS(b)"):FOR i=1 TO n:a=COS(b):NEXT:LOOP
  DO WHILE Timing("a=COS(d)"):FOR i=1 TO n:a=COS(d):NEXT:LOOP
  DO WHILE Timing("a=TAN(b)"):FOR i=1 TO n:a=TAN(b):NEXT:LOOP
  DO WHILE Timing("a=TAN(d)"):FOR i=1 TO n:a=TAN(d):NEXT:LOOP
  DO WHILE Timing("a=ATN(b)"):FOR i=1 TO n:a=ATN(b):NEXT:LOOP
  DO WHILE Timing("a=ATN(d)"):FOR i=1 TO n:a=ATN(d):NEXT:LOOP
  DO WHILE Timing("a=ATAN2(b,d)"):FOR i=1 TO n:a=ATAN2(b,d):NEXT:LOOP
  DO WHILE Timing("a=ASIN(b)"):FOR i=1 TO n:a=ASIN(b):NEXT:LOOP
  DO WHILE Timing("a=ACOS(b)"):FOR i=1 TO n:a=ACOS(b):NEXT:LOOP
  DO WHILE Timing("a=DEG(b)"):FOR i=1 TO n:a=DEG(b):NEXT:LOOP
  DO WHILE Timing("a=RAD(d)"):FOR i=1 TO n:a=RAD(d):NEXT:LOOP
  DO WHILE Timing("a=RND"):FOR i=1 TO n:a=RND:NEXT:LOOP
  DO WHILE Timing("a=RND(1)"):FOR i=1 TO n:a=RND(1):NEXT:LOOP
  DO WHILE Timing("a=MATH(RAND)"):FOR i=1 TO n:a=MATH(RAND):NEXT:LOOP
  DO WHILE Timing("RANDOMIZE 5"):FOR i=1 TO n:RANDOMIZE 5:NEXT:LOOP
  DO WHILE Timing("MATH RANDOMIZE 5"):FOR i=1 TO n:MATH RANDOMIZE 5:NEXT:LOOP
  DO WHILE Timing("j=BOUND(q1())"):FOR i=1 TO n:j=BOUND(q1()):NEXT:LOOP
  DO WHILE Timing("j=BOUND(q1(),1)"):FOR i=1 TO n:j=BOUND(q1(),1):NEXT:LOOP
  DO WHILE Timing("a=MATH(SINH b)"):FOR i=1 TO n:a=MATH(SINH b):NEXT:LOOP
  DO WHILE Timing("a=MATH(COSH b)"):FOR i=1 TO n:a=MATH(COSH b):NEXT:LOOP
  DO WHILE Timing("a=MATH(TANH b)"):FOR i=1 TO n:a=MATH(TANH b):NEXT:LOOP
  DO WHILE Timing("a=MATH(LOG10 d)"):FOR i=1 TO n:a=MATH(LOG10 d):NEXT:LOOP
  DO WHILE Timing("a=MATH(ATAN3 b,d)"):FOR i=1 TO n:a=MATH(ATAN3 b,d):NEXT:LOOP
  DO WHILE Timing("j=BIT(k,3)"):FOR i=1 TO n:j=BIT(k,3):NEXT:LOOP
  DO WHILE Timing("BIT(j,3)=1"):FOR i=1 TO n:BIT(j,3)=1:NEXT:LOOP
  DO WHILE Timing("j=FLAG(3)"):FOR i=1 TO n:j=FLAG(3):NEXT:LOOP
  DO WHILE Timing("FLAG(3)=1"):FOR i=1 TO n:FLAG(3)=1:NEXT:LOOP
  DO WHILE Timing("j=MM.FLAGS"):FOR i=1 TO n:j=MM.FLAGS:NEXT:LOOP
  DO WHILE Timing("l$=STR$(b)"):FOR i=1 TO n:l$=STR$(b):NEXT:LOOP
  DO WHILE Timing("l$=STR$(d)"):FOR i=1 TO n:l$=STR$(d):NEXT:LOOP
  DO WHILE Timing("l$=STR$(PI)"):FOR i=1 TO n:l$=STR$(PI):NEXT:LOOP
  DO WHILE Timing("l$=STR$(d,6,2)"):FOR i=1 TO n:l$=STR$(d,6,2):NEXT:LOOP
  DO WHILE Timing("l$=STR$(d,4,0)"):FOR i=1 TO n:l$=STR$(d,4,0):NEXT:LOOP
  DO WHILE Timing("l$=STR$(d,6,6)"):FOR i=1 TO n:l$=STR$(d,6,6):NEXT:LOOP
  DO WHILE Timing("l$=STR$(k,8,0,'0')"):FOR i=1 TO n:l$=STR$(k,8,0,"0"):NEXT:LOOP
  DO WHILE Timing("l$=STR$(7)"):FOR i=1 TO n:l$=STR$(7):NEXT:LOOP
  DO WHILE Timing("l$=STR$(k*k*k)"):FOR i=1 TO n:l$=STR$(k*k*k):NEXT:LOOP
  a = 250
  DO WHILE Timing("l$=STR$(a)"):FOR i=1 TO n:l$=STR$(a):NEXT:LOOP
  DO WHILE Timing("l$=HEX$(k)"):FOR i=1 TO n:l$=HEX$(k):NEXT:LOOP
  DO WHILE Timing("l$=HEX$(k,8)"):FOR i=1 TO n:l$=HEX$(k,8):NEXT:LOOP
  DO WHILE Timing("l$=OCT$(k)"):FOR i=1 TO n:l$=OCT$(k):NEXT:LOOP
  DO WHILE Timing("l$=BIN$(k)"):FOR i=1 TO n:l$=BIN$(k):NEXT:LOOP
  DO WHILE Timing("l$=BIN$(5)"):FOR i=1 TO n:l$=BIN$(5):NEXT:LOOP
  DO WHILE Timing("l$=BIN$(k*k*k)"):FOR i=1 TO n:l$=BIN$(k*k*k):NEXT:LOOP
  DO WHILE Timing("l$=BIN$(k,32)"):FOR i=1 TO n:l$=BIN$(k,32):NEXT:LOOP
  DO WHILE Timing("l$=BASE$(16,k)"):FOR i=1 TO n:l$=BASE$(16,k):NEXT:LOOP
  DO WHILE Timing("l$=BASE$(2,k)"):FOR i=1 TO n:l$=BASE$(2,k):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(d)"):FOR i=1 TO n:l$=FORMAT$(d):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(d,'%8.2f')"):FOR i=1 TO n:l$=FORMAT$(d,"%8.2f"):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(k,'%06g')"):FOR i=1 TO n:l$=FORMAT$(k,"%06g"):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(d,'%.8e')"):FOR i=1 TO n:l$=FORMAT$(d,"%.8e"):NEXT:LOOP
  DO WHILE Timing("a=VAL('7')"):FOR i=1 TO n:a=VAL("7"):NEXT:LOOP
  DO WHILE Timing("a=VAL('12345')"):FOR i=1 TO n:a=VAL("12345"):NEXT:LOOP
  DO WHILE Timing("a=VAL('123.456')"):FOR i=1 TO n:a=VAL("123.456"):NEXT:LOOP
  DO WHILE Timing("a=VAL('1.5e10')"):FOR i=1 TO n:a=VAL("1.5e10"):NEXT:LOOP
  DO WHILE Timing("a=VAL('3.14159265358979')"):FOR i=1 TO n:a=VAL("3.14159265358979"):NEXT:LOOP
  DO WHILE Timing("j=VAL('&HFF00')"):FOR i=1 TO n:j=VAL("&HFF00"):NEXT:LOOP
  DO WHILE Timing("l$=BIN2STR$(INT32,k)"):FOR i=1 TO n:l$=BIN2STR$(INT32,k):NEXT:LOOP
  DO WHILE Timing("j=STR2BIN(INT32,l$)"):FOR i=1 TO n:j=STR2BIN(INT32,l$):NEXT:LOOP
  DO WHILE Timing("l$=CHR$(65)"):FOR i=1 TO n:l$=CHR$(65):NEXT:LOOP
  z = MATH(C_CPLX 0.5, 0.25) : z2 = MATH(C_CPLX 1.5, -0.5)
  DO WHILE Timing("j=MATH(C_CPLX b,d)"):FOR i=1 TO n:j=MATH(C_CPLX b,d):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_POLAR d,b)"):FOR i=1 TO n:j=MATH(C_POLAR d,b):NEXT:LOOP
  DO WHILE Timing("a=MATH(C_REAL z)"):FOR i=1 TO n:a=MATH(C_REAL z):NEXT:LOOP
  DO WHILE Timing("a=MATH(C_IMAG z)"):FOR i=1 TO n:a=MATH(C_IMAG z):NEXT:LOOP
  DO WHILE Timing("a=MATH(C_MOD z)"):FOR i=1 TO n:a=MATH(C_MOD z):NEXT:LOOP
  DO WHILE Timing("a=MATH(C_PHASE z)"):FOR i=1 TO n:a=MATH(C_PHASE z):NEXT:LOOP
  DO WHILE Timing("a=MATH(C_CARG z)"):FOR i=1 TO n:a=MATH(C_CARG z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ADD z,z2)"):FOR i=1 TO n:j=MATH(C_ADD z,z2):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_SUB z,z2)"):FOR i=1 TO n:j=MATH(C_SUB z,z2):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_MUL z,z2)"):FOR i=1 TO n:j=MATH(C_MUL z,z2):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_DIV z,z2)"):FOR i=1 TO n:j=MATH(C_DIV z,z2):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_POW z,z2)"):FOR i=1 TO n:j=MATH(C_POW z,z2):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ABS z)"):FOR i=1 TO n:j=MATH(C_ABS z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_CONJ z)"):FOR i=1 TO n:j=MATH(C_CONJ z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_SQRT z)"):FOR i=1 TO n:j=MATH(C_SQRT z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_EXP z)"):FOR i=1 TO n:j=MATH(C_EXP z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_LOG z)"):FOR i=1 TO n:j=MATH(C_LOG z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_PROJ z)"):FOR i=1 TO n:j=MATH(C_PROJ z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_SIN z)"):FOR i=1 TO n:j=MATH(C_SIN z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_COS z)"):FOR i=1 TO n:j=MATH(C_COS z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_TAN z)"):FOR i=1 TO n:j=MATH(C_TAN z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ASIN z)"):FOR i=1 TO n:j=MATH(C_ASIN z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ACOS z)"):FOR i=1 TO n:j=MATH(C_ACOS z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ATAN z)"):FOR i=1 TO n:j=MATH(C_ATAN z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_SINH z)"):FOR i=1 TO n:j=MATH(C_SINH z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_COSH z)"):FOR i=1 TO n:j=MATH(C_COSH z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_TANH z)"):FOR i=1 TO n:j=MATH(C_TANH z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ASINH z)"):FOR i=1 TO n:j=MATH(C_ASINH z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ACOSH z)"):FOR i=1 TO n:j=MATH(C_ACOSH z):NEXT:LOOP
  DO WHILE Timing("j=MATH(C_ATANH z)"):FOR i=1 TO n:j=MATH(C_ATANH z):NEXT:LOOP
  v1(0) = 1 : v1(1) = 2 : v2(1) = 3 : v2(2) = 4
  DO WHILE Timing("MATH Q_CREATE b,1,2,3,q1()"):FOR i=1 TO n:MATH Q_CREATE b,1,2,3,q1():NEXT:LOOP
  DO WHILE Timing("MATH Q_EULER b,b,b,q2()"):FOR i=1 TO n:MATH Q_EULER b,b,b,q2():NEXT:LOOP
  DO WHILE Timing("MATH Q_VECTOR 1,2,3,q2()"):FOR i=1 TO n:MATH Q_VECTOR 1,2,3,q2():NEXT:LOOP
  DO WHILE Timing("MATH Q_INVERT q1(),q3()"):FOR i=1 TO n:MATH Q_INVERT q1(),q3():NEXT:LOOP
  DO WHILE Timing("MATH Q_MULT q1(),q2(),q3()"):FOR i=1 TO n:MATH Q_MULT q1(),q2(),q3():NEXT:LOOP
  DO WHILE Timing("MATH Q_ROTATE q1(),q2(),q3()"):FOR i=1 TO n:MATH Q_ROTATE q1(),q2(),q3():NEXT:LOOP
  DO WHILE Timing("MATH V_CROSS v1(),v2(),v3()"):FOR i=1 TO n:MATH V_CROSS v1(),v2(),v3():NEXT:LOOP
  DO WHILE Timing("MATH SENSORFUSION MADGWICK 1,2,3,b,b,b,4,5,6,a,e,g"):FOR i=1 TO n:MATH SENSORFUSION MADGWICK 1,2,3,b,b,b,4,5,6,a,e,g:NEXT:LOOP
  DO WHILE Timing("MATH SENSORFUSION MAHONY 1,2,3,b,b,b,4,5,6,a,e,g"):FOR i=1 TO n:MATH SENSORFUSION MAHONY 1,2,3,b,b,b,4,5,6,a,e,g:NEXT:LOOP
END SUB

SUB Strings(length%)
  LOCAL INTEGER l1(1100), l2(1100), l3(1100)
  LOCAL key$ = "0123456789abcdef"
  s = length% : h = s \ 2 : w = 16 * s : t$ = ""
  FOR j = 1 TO s - 2 : t$ = t$ + CHOICE(j MOD 6, CHR$(97 + j MOD 23), ",") : NEXT
  t$ = t$ + "XY" : u$ = t$ : v$ = LEFT$(t$, h)
  DO WHILE Timing("l$=t$"):FOR i=1 TO n:l$=t$:NEXT:LOOP
  DO WHILE Timing("l$=v$+v$"):FOR i=1 TO n:l$=v$+v$:NEXT:LOOP
  DO WHILE Timing("l$=v$+'-'+v$+'.'"):FOR i=1 TO n:l$=v$+"-"+v$+".":NEXT:LOOP
  DO WHILE Timing("j=t$=u$"):FOR i=1 TO n:j=t$=u$:NEXT:LOOP
  DO WHILE Timing("j=t$<v$"):FOR i=1 TO n:j=t$<v$:NEXT:LOOP
  DO WHILE Timing("j=LEN(t$)"):FOR i=1 TO n:j=LEN(t$):NEXT:LOOP
  DO WHILE Timing("j=ASC(t$)"):FOR i=1 TO n:j=ASC(t$):NEXT:LOOP
  DO WHILE Timing("l$=LEFT$(t$,h)"):FOR i=1 TO n:l$=LEFT$(t$,h):NEXT:LOOP
  DO WHILE Timing("l$=RIGHT$(t$,h)"):FOR i=1 TO n:l$=RIGHT$(t$,h):NEXT:LOOP
  DO WHILE Timing("l$=MID$(t$,h,1)"):FOR i=1 TO n:l$=MID$(t$,h,1):NEXT:LOOP
  DO WHILE Timing("l$=MID$(t$,2)"):FOR i=1 TO n:l$=MID$(t$,2):NEXT:LOOP
  DO WHILE Timing("l$=UCASE$(t$)"):FOR i=1 TO n:l$=UCASE$(t$):NEXT:LOOP
  DO WHILE Timing("l$=LCASE$(t$)"):FOR i=1 TO n:l$=LCASE$(t$):NEXT:LOOP
  DO WHILE Timing("l$=SPACE$(s)"):FOR i=1 TO n:l$=SPACE$(s):NEXT:LOOP
  DO WHILE Timing("l$=STRING$(s,'*')"):FOR i=1 TO n:l$=STRING$(s,"*"):NEXT:LOOP
  DO WHILE Timing("l$=STRING$(s,65)"):FOR i=1 TO n:l$=STRING$(s,65):NEXT:LOOP
  DO WHILE Timing("MID$(l$,2,h)=v$"):FOR i=1 TO n:MID$(l$,2,h)=v$:NEXT:LOOP
  DO WHILE Timing("j=BYTE(t$,h)"):FOR i=1 TO n:j=BYTE(t$,h):NEXT:LOOP
  DO WHILE Timing("BYTE(l$,h)=66"):FOR i=1 TO n:BYTE(l$,h)=66:NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'XY')"):FOR i=1 TO n:j=INSTR(t$,"XY"):NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'b')"):FOR i=1 TO n:j=INSTR(t$,"b"):NEXT:LOOP
  DO WHILE Timing("j=INSTR(h,t$,'?')"):FOR i=1 TO n:j=INSTR(h,t$,"?"):NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'[X-Z]+',a)"):FOR i=1 TO n:j=INSTR(t$,"[X-Z]+",a):NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'c.*X',a)"):FOR i=1 TO n:j=INSTR(t$,"c.*X",a):NEXT:LOOP
  DO WHILE Timing("l$=FIELD$(t$,1)"):FOR i=1 TO n:l$=FIELD$(t$,1):NEXT:LOOP
  DO WHILE Timing("l$=FIELD$(t$,s\6+1,',')"):FOR i=1 TO n:l$=FIELD$(t$,s\6+1,","):NEXT:LOOP
  DO WHILE Timing("l$=TRIM$(t$)"):FOR i=1 TO n:l$=TRIM$(t$):NEXT:LOOP
  DO WHILE Timing("l$=TRIM$(t$,'XYb',B)"):FOR i=1 TO n:l$=TRIM$(t$,"XYb",B):NEXT:LOOP
  DO WHILE Timing("l$='':CAT l$,t$"):FOR i=1 TO n:l$="":CAT l$,t$:NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC8 t$)"):FOR i=1 TO n:j=MATH(CRC8 t$):NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC12 t$)"):FOR i=1 TO n:j=MATH(CRC12 t$):NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC16 t$)"):FOR i=1 TO n:j=MATH(CRC16 t$):NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC32 t$)"):FOR i=1 TO n:j=MATH(CRC32 t$):NEXT:LOOP
  DO WHILE Timing("j=MATH(BASE64 ENCODE v$,l$)"):FOR i=1 TO n:j=MATH(BASE64 ENCODE v$,l$):NEXT:LOOP
  DO WHILE Timing("j=MATH(BASE64 DECODE l$,u$)"):FOR i=1 TO n:j=MATH(BASE64 DECODE l$,u$):NEXT:LOOP
  u$ = STRING$(16 * (h \ 16 + 1), "k")
  DO WHILE Timing("MATH AES128 ENCRYPT ECB key$,u$,l$"):FOR i=1 TO n:MATH AES128 ENCRYPT ECB key$,u$,l$:NEXT:LOOP
  DO WHILE Timing("MATH AES128 DECRYPT ECB key$,l$,u$"):FOR i=1 TO n:MATH AES128 DECRYPT ECB key$,l$,u$:NEXT:LOOP
  DO WHILE Timing("MATH AES128 ENCRYPT CBC key$,u$,l$,key$"):FOR i=1 TO n:MATH AES128 ENCRYPT CBC key$,u$,l$,key$:NEXT:LOOP
  DO WHILE Timing("MATH AES128 DECRYPT CBC key$,l$,u$"):FOR i=1 TO n:MATH AES128 DECRYPT CBC key$,l$,u$:NEXT:LOOP
  DO WHILE Timing("MATH AES128 ENCRYPT CTR key$,u$,l$,key$"):FOR i=1 TO n:MATH AES128 ENCRYPT CTR key$,u$,l$,key$:NEXT:LOOP
  DO WHILE Timing("MATH AES128 DECRYPT CTR key$,l$,u$"):FOR i=1 TO n:MATH AES128 DECRYPT CTR key$,l$,u$:NEXT:LOOP
  FOR j = 1 TO 16 : LONGSTRING APPEND l1(), t$ : NEXT
  DO WHILE Timing("LONGSTRING CLEAR l2()"):FOR i=1 TO n:LONGSTRING CLEAR l2():NEXT:LOOP
  DO WHILE Timing("LONGSTRING CLEAR l2():LONGSTRING APPEND l2(),t$"):FOR i=1 TO n:LONGSTRING CLEAR l2():LONGSTRING APPEND l2(),t$:NEXT:LOOP
  DO WHILE Timing("LONGSTRING LOAD l2(),s,t$"):FOR i=1 TO n:LONGSTRING LOAD l2(),s,t$:NEXT:LOOP
  DO WHILE Timing("LONGSTRING CLEAR l2():LONGSTRING CONCAT l2(),l1()"):FOR i=1 TO n:LONGSTRING CLEAR l2():LONGSTRING CONCAT l2(),l1():NEXT:LOOP
  DO WHILE Timing("LONGSTRING LEFT l2(),l1(),w\2"):FOR i=1 TO n:LONGSTRING LEFT l2(),l1(),w\2:NEXT:LOOP
  DO WHILE Timing("LONGSTRING RIGHT l2(),l1(),w\2"):FOR i=1 TO n:LONGSTRING RIGHT l2(),l1(),w\2:NEXT:LOOP
  DO WHILE Timing("LONGSTRING MID l2(),l1(),5,w\2"):FOR i=1 TO n:LONGSTRING MID l2(),l1(),5,w\2:NEXT:LOOP
  DO WHILE Timing("LONGSTRING COPY l2(),l1():LONGSTRING TRIM l2(),3"):FOR i=1 TO n:LONGSTRING COPY l2(),l1():LONGSTRING TRIM l2(),3:NEXT:LOOP
  DO WHILE Timing("LONGSTRING COPY l2(),l1()"):FOR i=1 TO n:LONGSTRING COPY l2(),l1():NEXT:LOOP
  DO WHILE Timing("LONGSTRING REPLACE l2(),t$,9"):FOR i=1 TO n:LONGSTRING REPLACE l2(),t$,9:NEXT:LOOP
  DO WHILE Timing("LMID(l2(),9,s)=t$"):FOR i=1 TO n:LMID(l2(),9,s)=t$:NEXT:LOOP
  DO WHILE Timing("LONGSTRING SETBYTE l2(),9,65"):FOR i=1 TO n:LONGSTRING SETBYTE l2(),9,65:NEXT:LOOP
  DO WHILE Timing("LONGSTRING UCASE l2()"):FOR i=1 TO n:LONGSTRING UCASE l2():NEXT:LOOP
  DO WHILE Timing("LONGSTRING LCASE l2()"):FOR i=1 TO n:LONGSTRING LCASE l2():NEXT:LOOP
  DO WHILE Timing("LONGSTRING RESIZE l2(),w"):FOR i=1 TO n:LONGSTRING RESIZE l2(),w:NEXT:LOOP
  DO WHILE Timing("j=LLEN(l1())"):FOR i=1 TO n:j=LLEN(l1()):NEXT:LOOP
  DO WHILE Timing("l$=LGETSTR$(l1(),3,s)"):FOR i=1 TO n:l$=LGETSTR$(l1(),3,s):NEXT:LOOP
  DO WHILE Timing("j=LGETBYTE(l1(),3)"):FOR i=1 TO n:j=LGETBYTE(l1(),3):NEXT:LOOP
  DO WHILE Timing("j=LINSTR(l1(),'XY')"):FOR i=1 TO n:j=LINSTR(l1(),"XY"):NEXT:LOOP
  DO WHILE Timing("j=LINSTR(l1(),'?')"):FOR i=1 TO n:j=LINSTR(l1(),"?"):NEXT:LOOP
  DO WHILE Timing("j=LINSTR(l1(),'[X-Z]+',1,a)"):FOR i=1 TO n:j=LINSTR(l1(),"[X-Z]+",1,a):NEXT:LOOP
  LONGSTRING COPY l2(), l1()
  DO WHILE Timing("j=LCOMPARE(l1(),l2())"):FOR i=1 TO n:j=LCOMPARE(l1(),l2()):NEXT:LOOP
  DO WHILE Timing("LONGSTRING BASE64 ENCODE l1(),l2()"):FOR i=1 TO n:LONGSTRING BASE64 ENCODE l1(),l2():NEXT:LOOP
  DO WHILE Timing("LONGSTRING BASE64 DECODE l2(),l3()"):FOR i=1 TO n:LONGSTRING BASE64 DECODE l2(),l3():NEXT:LOOP
  LONGSTRING LEFT l1(), l1(), 16 * (s \ 8)
  DO WHILE Timing("LONGSTRING AES128 ENCRYPT ECB key$,l1(),l2()"):FOR i=1 TO n:LONGSTRING AES128 ENCRYPT ECB key$,l1(),l2():NEXT:LOOP
  DO WHILE Timing("LONGSTRING AES128 DECRYPT ECB key$,l2(),l3()"):FOR i=1 TO n:LONGSTRING AES128 DECRYPT ECB key$,l2(),l3():NEXT:LOOP
  DO WHILE Timing("LONGSTRING AES128 ENCRYPT CBC key$,l1(),l2(),key$"):FOR i=1 TO n:LONGSTRING AES128 ENCRYPT CBC key$,l1(),l2(),key$:NEXT:LOOP
  DO WHILE Timing("LONGSTRING AES128 DECRYPT CBC key$,l2(),l3()"):FOR i=1 TO n:LONGSTRING AES128 DECRYPT CBC key$,l2(),l3():NEXT:LOOP
  DO WHILE Timing("LONGSTRING AES128 ENCRYPT CTR key$,l1(),l2(),key$"):FOR i=1 TO n:LONGSTRING AES128 ENCRYPT CTR key$,l1(),l2(),key$:NEXT:LOOP
  DO WHILE Timing("LONGSTRING AES128 DECRYPT CTR key$,l2(),l3()"):FOR i=1 TO n:LONGSTRING AES128 DECRYPT CTR key$,l2(),l3():NEXT:LOOP
  LONGSTRING CLEAR l1() : LONGSTRING APPEND l1(), "{"
  FOR j = 1 TO h \ 2 : LONGSTRING APPEND l1(), QUOTE$ + "k" + STR$(j) + QUOTE$ + ":" + STR$(37 * j) + "," : NEXT
  LONGSTRING APPEND l1(), QUOTE$ + "end" + QUOTE$ + ":1}"
  DO WHILE Timing("l$=JSON$(l1(),'end')"):FOR i=1 TO n:l$=JSON$(l1(),"end"):NEXT:LOOP
END SUB

SUB Arrays(side%)
  s = side% * side% : m = s - 1 : w = side% - 1 : h = MIN(side% \ 16 + 1, 3)
  LOCAL FLOAT f1(m), f2(m), f3(m), f4(m), ft(1, m), m1(w, w), m2(w, w), m3(w, w), v1(w), v2(w), s1(h, h), s2(h, h)
  LOCAL INTEGER i1(m), i2(m), i3(m)
  LOCAL n1$(s \ 4) LENGTH 15, n2$(s \ 4) LENGTH 15
  FOR j = 0 TO m
    i1(j) = (j * j * 7919 + j * 104729) MOD 1009 + 1 : f1(j) = i1(j) / 7 : f2(j) = j + 0.5 : i2(j) = j + 1
    m1(j MOD side%, j \ side%) = f1(j) : n1$(j \ 4) = "item" + STR$(i1(j))
    s1(j MOD (h + 1), (j \ (h + 1)) MOD (h + 1)) = f1(j) : v1(j MOD side%) = f1(j)
  NEXT
  DO WHILE Timing("MATH SET 3,i3()"):FOR i=1 TO n:MATH SET 3,i3():NEXT:LOOP
  DO WHILE Timing("MATH ADD f1(),b,f3()"):FOR i=1 TO n:MATH ADD f1(),b,f3():NEXT:LOOP
  DO WHILE Timing("MATH ADD i1(),3,i3()"):FOR i=1 TO n:MATH ADD i1(),3,i3():NEXT:LOOP
  DO WHILE Timing("MATH ADD f1(),0,f3()"):FOR i=1 TO n:MATH ADD f1(),0,f3():NEXT:LOOP
  DO WHILE Timing("MATH ADD i1(),0,i3()"):FOR i=1 TO n:MATH ADD i1(),0,i3():NEXT:LOOP
  DO WHILE Timing("MATH SCALE f1(),b,f3()"):FOR i=1 TO n:MATH SCALE f1(),b,f3():NEXT:LOOP
  DO WHILE Timing("MATH SCALE i1(),3,i3()"):FOR i=1 TO n:MATH SCALE i1(),3,i3():NEXT:LOOP
  DO WHILE Timing("MATH SCALE f1(),b,i3()"):FOR i=1 TO n:MATH SCALE f1(),b,i3():NEXT:LOOP
  DO WHILE Timing("MATH SCALE f1(),1,f3()"):FOR i=1 TO n:MATH SCALE f1(),1,f3():NEXT:LOOP
  DO WHILE Timing("MATH SCALE f1(),3,f3()"):FOR i=1 TO n:MATH SCALE f1(),3,f3():NEXT:LOOP
  DO WHILE Timing("MATH ADD f1(),3,f3()"):FOR i=1 TO n:MATH ADD f1(),3,f3():NEXT:LOOP
  DO WHILE Timing("MATH POWER f1(),2,f3()"):FOR i=1 TO n:MATH POWER f1(),2,f3():NEXT:LOOP
  DO WHILE Timing("MATH POWER f1(),b,f3()"):FOR i=1 TO n:MATH POWER f1(),b,f3():NEXT:LOOP
  DO WHILE Timing("MATH SHIFT i1(),2,i3()"):FOR i=1 TO n:MATH SHIFT i1(),2,i3():NEXT:LOOP
  DO WHILE Timing("MATH WINDOW f1(),0,99,f3()"):FOR i=1 TO n:MATH WINDOW f1(),0,99,f3():NEXT:LOOP
  DO WHILE Timing("MATH WINDOW f1(),0,99,i3()"):FOR i=1 TO n:MATH WINDOW f1(),0,99,i3():NEXT:LOOP
  DO WHILE Timing("MATH INTERPOLATE f1(),f2(),b,f3()"):FOR i=1 TO n:MATH INTERPOLATE f1(),f2(),b,f3():NEXT:LOOP
  DO WHILE Timing("MATH C_ADD f1(),f2(),f3()"):FOR i=1 TO n:MATH C_ADD f1(),f2(),f3():NEXT:LOOP
  DO WHILE Timing("MATH C_ADD i1(),i2(),i3()"):FOR i=1 TO n:MATH C_ADD i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH C_SUB f1(),f2(),f3()"):FOR i=1 TO n:MATH C_SUB f1(),f2(),f3():NEXT:LOOP
  DO WHILE Timing("MATH C_MUL f1(),f2(),f3()"):FOR i=1 TO n:MATH C_MUL f1(),f2(),f3():NEXT:LOOP
  DO WHILE Timing("MATH C_MUL i1(),i2(),i3()"):FOR i=1 TO n:MATH C_MUL i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH C_DIV f1(),f2(),f3()"):FOR i=1 TO n:MATH C_DIV f1(),f2(),f3():NEXT:LOOP
  DO WHILE Timing("MATH C_DIV i1(),i2(),i3()"):FOR i=1 TO n:MATH C_DIV i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH C_AND i1(),i2(),i3()"):FOR i=1 TO n:MATH C_AND i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH C_OR i1(),i2(),i3()"):FOR i=1 TO n:MATH C_OR i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH C_XOR i1(),i2(),i3()"):FOR i=1 TO n:MATH C_XOR i1(),i2(),i3():NEXT:LOOP
  DO WHILE Timing("MATH SLICE m1(),1,,v2()"):FOR i=1 TO n:MATH SLICE m1(),1,,v2():NEXT:LOOP
  DO WHILE Timing("MATH INSERT m2(),,1,v1()"):FOR i=1 TO n:MATH INSERT m2(),,1,v1():NEXT:LOOP
  DO WHILE Timing("ARRAY SET b,f3()"):FOR i=1 TO n:ARRAY SET b,f3():NEXT:LOOP
  DO WHILE Timing("ARRAY ADD f1(),b,f3()"):FOR i=1 TO n:ARRAY ADD f1(),b,f3():NEXT:LOOP
  DO WHILE Timing("ARRAY SLICE m1(),1,,v2()"):FOR i=1 TO n:ARRAY SLICE m1(),1,,v2():NEXT:LOOP
  DO WHILE Timing("ARRAY INSERT m2(),,1,v1()"):FOR i=1 TO n:ARRAY INSERT m2(),,1,v1():NEXT:LOOP
  DO WHILE Timing("ARRAY SET 'text',n2$()"):FOR i=1 TO n:ARRAY SET "text",n2$():NEXT:LOOP
  DO WHILE Timing("ARRAY ADD n1$(),'',n2$()"):FOR i=1 TO n:ARRAY ADD n1$(),"",n2$():NEXT:LOOP
  DO WHILE Timing("a=MATH(SUM i1())"):FOR i=1 TO n:a=MATH(SUM i1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEAN f1())"):FOR i=1 TO n:a=MATH(MEAN f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEAN i1())"):FOR i=1 TO n:a=MATH(MEAN i1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEDIAN f1())"):FOR i=1 TO n:a=MATH(MEDIAN f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(SD f1())"):FOR i=1 TO n:a=MATH(SD f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(SD i1())"):FOR i=1 TO n:a=MATH(SD i1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MAX f1())"):FOR i=1 TO n:a=MATH(MAX f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MAX i1(),j)"):FOR i=1 TO n:a=MATH(MAX i1(),j):NEXT:LOOP
  DO WHILE Timing("a=MATH(MIN f1())"):FOR i=1 TO n:a=MATH(MIN f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MIN i1())"):FOR i=1 TO n:a=MATH(MIN i1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(CORREL f1(),f2())"):FOR i=1 TO n:a=MATH(CORREL f1(),f2()):NEXT:LOOP
  DO WHILE Timing("a=MATH(CHI s1())"):FOR i=1 TO n:a=MATH(CHI s1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(CHI_P s1())"):FOR i=1 TO n:a=MATH(CHI_P s1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MAGNITUDE f1())"):FOR i=1 TO n:a=MATH(MAGNITUDE f1()):NEXT:LOOP
  DO WHILE Timing("a=MATH(DOTPRODUCT f1(),f2())"):FOR i=1 TO n:a=MATH(DOTPRODUCT f1(),f2()):NEXT:LOOP
  DO WHILE Timing("j=MATH(CROSSING f2(),s\2)"):FOR i=1 TO n:j=MATH(CROSSING f2(),s\2):NEXT:LOOP
  DO WHILE Timing("MATH M_MULT m1(),m1(),m3()"):FOR i=1 TO n:MATH M_MULT m1(),m1(),m3():NEXT:LOOP
  DO WHILE Timing("MATH M_MULT s1(),s1(),s2()"):FOR i=1 TO n:MATH M_MULT s1(),s1(),s2():NEXT:LOOP
  DO WHILE Timing("MATH M_TRANSPOSE m1(),m2()"):FOR i=1 TO n:MATH M_TRANSPOSE m1(),m2():NEXT:LOOP
  DO WHILE Timing("MATH V_MULT m1(),v1(),v2()"):FOR i=1 TO n:MATH V_MULT m1(),v1(),v2():NEXT:LOOP
  DO WHILE Timing("MATH V_NORMALISE f1(),f3()"):FOR i=1 TO n:MATH V_NORMALISE f1(),f3():NEXT:LOOP
  DO WHILE Timing("MATH V_ROTATE 1,2,b,f1(),f2(),f3(),f4()"):FOR i=1 TO n:MATH V_ROTATE 1,2,b,f1(),f2(),f3(),f4():NEXT:LOOP
  DO WHILE Timing("MATH FFT f1(),ft()"):FOR i=1 TO n:MATH FFT f1(),ft():NEXT:LOOP
  DO WHILE Timing("MATH FFT INVERSE ft(),f3()"):FOR i=1 TO n:MATH FFT INVERSE ft(),f3():NEXT:LOOP
  DO WHILE Timing("MATH FFT MAGNITUDE f1(),f3()"):FOR i=1 TO n:MATH FFT MAGNITUDE f1(),f3():NEXT:LOOP
  DO WHILE Timing("MATH FFT PHASE f1(),f3()"):FOR i=1 TO n:MATH FFT PHASE f1(),f3():NEXT:LOOP
  DO WHILE Timing("MATH SINC f2(),f1(),s,7,0.2,f3(),f4()"):FOR i=1 TO n:MATH SINC f2(),f1(),s,7,0.2,f3(),f4():NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC16 i2(),MIN(s,255))"):FOR i=1 TO n:j=MATH(CRC16 i2(),MIN(s,255)):NEXT:LOOP
  r = MIN(s, 300)
  DO WHILE Timing("SORT f2()"):FOR i=1 TO n:SORT f2():NEXT:LOOP
  DO WHILE Timing("MATH ADD f1(),0,f3():SORT f3(),,,0,r"):FOR i=1 TO n:MATH ADD f1(),0,f3():SORT f3(),,,0,r:NEXT:LOOP
  DO WHILE Timing("MATH ADD i1(),0,i3():SORT i3(),,,0,r"):FOR i=1 TO n:MATH ADD i1(),0,i3():SORT i3(),,,0,r:NEXT:LOOP
  DO WHILE Timing("MATH ADD f1(),0,f3():SORT f3(),i3(),,0,r"):FOR i=1 TO n:MATH ADD f1(),0,f3():SORT f3(),i3(),,0,r:NEXT:LOOP
  DO WHILE Timing("MATH ADD f2(),0,f3():SORT f3(),,1,0,r"):FOR i=1 TO n:MATH ADD f2(),0,f3():SORT f3(),,1,0,r:NEXT:LOOP
  p = PEEK(VARADDR n1$()) : q = PEEK(VARADDR n2$()) : r = MIN(s \ 4, 100)
  DO WHILE Timing("MEMORY COPY p,q,4*s:SORT n2$(),,,0,r"):FOR i=1 TO n:MEMORY COPY p,q,4*s:SORT n2$(),,,0,r:NEXT:LOOP
  DO WHILE Timing("MEMORY COPY p,q,4*s:SORT n2$(),,2,0,r"):FOR i=1 TO n:MEMORY COPY p,q,4*s:SORT n2$(),,2,0,r:NEXT:LOOP
  DO WHILE Timing("SORT n2$(),,,0,r"):FOR i=1 TO n:SORT n2$(),,,0,r:NEXT:LOOP
  FOR j = 0 TO s \ 4 : n1$(j) = CHR$(65 + i1(j) MOD 26) + CHR$(65 + i1(j) MOD 23) + "-a longer key" : NEXT
  p = PEEK(VARADDR n1$())
  DO WHILE Timing("SORT of long strings without a common prefix"):FOR i=1 TO n:MEMORY COPY p,q,4*s:SORT n2$(),,,0,r:NEXT:LOOP
  p = PEEK(VARADDR i1()) : q = PEEK(VARADDR i3())
  DO WHILE Timing("MEMORY COPY p,q,8*s"):FOR i=1 TO n:MEMORY COPY p,q,8*s:NEXT:LOOP
  DO WHILE Timing("MEMORY COPY p+1,q+2,7*s"):FOR i=1 TO n:MEMORY COPY p+1,q+2,7*s:NEXT:LOOP
  DO WHILE Timing("MEMORY COPY INTEGER p,q,s"):FOR i=1 TO n:MEMORY COPY INTEGER p,q,s:NEXT:LOOP
  DO WHILE Timing("MEMORY COPY FLOAT p,q,s"):FOR i=1 TO n:MEMORY COPY FLOAT p,q,s:NEXT:LOOP
  DO WHILE Timing("MEMORY COPY INTEGER p,q,s\2,2,1"):FOR i=1 TO n:MEMORY COPY INTEGER p,q,s\2,2,1:NEXT:LOOP
  DO WHILE Timing("MEMORY SET q,1,8*s"):FOR i=1 TO n:MEMORY SET q,1,8*s:NEXT:LOOP
  DO WHILE Timing("MEMORY SET SHORT q,1,4*s"):FOR i=1 TO n:MEMORY SET SHORT q,1,4*s:NEXT:LOOP
  DO WHILE Timing("MEMORY SET WORD q,1,2*s"):FOR i=1 TO n:MEMORY SET WORD q,1,2*s:NEXT:LOOP
  DO WHILE Timing("MEMORY SET INTEGER q,1,s"):FOR i=1 TO n:MEMORY SET INTEGER q,1,s:NEXT:LOOP
  DO WHILE Timing("MEMORY SET FLOAT q,b,s"):FOR i=1 TO n:MEMORY SET FLOAT q,b,s:NEXT:LOOP
  DO WHILE Timing("MEMORY PACK p,q,s,16"):FOR i=1 TO n:MEMORY PACK p,q,s,16:NEXT:LOOP
  DO WHILE Timing("MEMORY UNPACK p,q,s,8"):FOR i=1 TO n:MEMORY UNPACK p,q,s,8:NEXT:LOOP
END SUB

SUB Determinants(order%)
  LOCAL FLOAT s1(order% - 1, order% - 1), s2(order% - 1, order% - 1)
  FOR j = 0 TO order% ^ 2 - 1 : s1(j MOD order%, j \ order%) = j * j * 7919 MOD 101 + 1 : NEXT
  DO WHILE Timing("a=MATH(M_DETERMINANT s1())"):FOR i=1 TO n:a=MATH(M_DETERMINANT s1()):NEXT:LOOP
  DO WHILE Timing("MATH M_INVERSE s1(),s2()"):FOR i=1 TO n:MATH M_INVERSE s1(),s2():NEXT:LOOP
END SUB

SUB Queries
  LOCAL INTEGER o(9)
  p = PEEK(VARADDR o()) : t$ = "01-02-2021 03:04:05"
  DO WHILE Timing("j=PEEK(BYTE p)"):FOR i=1 TO n:j=PEEK(BYTE p):NEXT:LOOP
  DO WHILE Timing("j=PEEK(SHORT p)"):FOR i=1 TO n:j=PEEK(SHORT p):NEXT:LOOP
  DO WHILE Timing("j=PEEK(WORD p)"):FOR i=1 TO n:j=PEEK(WORD p):NEXT:LOOP
  DO WHILE Timing("j=PEEK(INTEGER p)"):FOR i=1 TO n:j=PEEK(INTEGER p):NEXT:LOOP
  DO WHILE Timing("a=PEEK(FLOAT p)"):FOR i=1 TO n:a=PEEK(FLOAT p):NEXT:LOOP
  DO WHILE Timing("j=PEEK(VAR t$,1)"):FOR i=1 TO n:j=PEEK(VAR t$,1):NEXT:LOOP
  DO WHILE Timing("j=PEEK(VARADDR k)"):FOR i=1 TO n:j=PEEK(VARADDR k):NEXT:LOOP
  DO WHILE Timing("j=PEEK(VARHEADER k)"):FOR i=1 TO n:j=PEEK(VARHEADER k):NEXT:LOOP
  DO WHILE Timing("q=p:j=PEEK(BP q)"):FOR i=1 TO n:q=p:j=PEEK(BP q):NEXT:LOOP
  DO WHILE Timing("q=p:j=PEEK(SP q)"):FOR i=1 TO n:q=p:j=PEEK(SP q):NEXT:LOOP
  DO WHILE Timing("q=p:j=PEEK(WP q)"):FOR i=1 TO n:q=p:j=PEEK(WP q):NEXT:LOOP
  DO WHILE Timing("j=PEEK(VARTBL,4)"):FOR i=1 TO n:j=PEEK(VARTBL,4):NEXT:LOOP
  DO WHILE Timing("j=PEEK(PROGMEM,4)"):FOR i=1 TO n:j=PEEK(PROGMEM,4):NEXT:LOOP
  DO WHILE Timing("POKE BYTE p,1"):FOR i=1 TO n:POKE BYTE p,1:NEXT:LOOP
  DO WHILE Timing("POKE SHORT p,1"):FOR i=1 TO n:POKE SHORT p,1:NEXT:LOOP
  DO WHILE Timing("POKE WORD p,1"):FOR i=1 TO n:POKE WORD p,1:NEXT:LOOP
  DO WHILE Timing("POKE INTEGER p,1"):FOR i=1 TO n:POKE INTEGER p,1:NEXT:LOOP
  DO WHILE Timing("POKE FLOAT p,b"):FOR i=1 TO n:POKE FLOAT p,b:NEXT:LOOP
  DO WHILE Timing("POKE VAR j,1,1"):FOR i=1 TO n:POKE VAR j,1,1:NEXT:LOOP
  DO WHILE Timing("a=TIMER"):FOR i=1 TO n:a=TIMER:NEXT:LOOP
  DO WHILE Timing("l$=DATE$"):FOR i=1 TO n:l$=DATE$:NEXT:LOOP
  DO WHILE Timing("l$=TIME$"):FOR i=1 TO n:l$=TIME$:NEXT:LOOP
  DO WHILE Timing("j=EPOCH(t$)"):FOR i=1 TO n:j=EPOCH(t$):NEXT:LOOP
  DO WHILE Timing("l$=DATETIME$(k*k)"):FOR i=1 TO n:l$=DATETIME$(k*k):NEXT:LOOP
  DO WHILE Timing("l$=DAY$('01-02-2021')"):FOR i=1 TO n:l$=DAY$("01-02-2021"):NEXT:LOOP
  DO WHILE Timing("a=MM.INFO(UPTIME)"):FOR i=1 TO n:a=MM.INFO(UPTIME):NEXT:LOOP
  DO WHILE Timing("l$=INKEY$"):FOR i=1 TO n:l$=INKEY$:NEXT:LOOP
  DO WHILE Timing("j=KEYDOWN(0)"):FOR i=1 TO n:j=KEYDOWN(0):NEXT:LOOP
  DO WHILE Timing("j=KEYDOWN(1)"):FOR i=1 TO n:j=KEYDOWN(1):NEXT:LOOP
  DO WHILE Timing("j=MM.HRES"):FOR i=1 TO n:j=MM.HRES:NEXT:LOOP
  DO WHILE Timing("j=MM.VRES"):FOR i=1 TO n:j=MM.VRES:NEXT:LOOP
  DO WHILE Timing("l$=MM.DEVICE$"):FOR i=1 TO n:l$=MM.DEVICE$:NEXT:LOOP
  DO WHILE Timing("a=MM.VER"):FOR i=1 TO n:a=MM.VER:NEXT:LOOP
  DO WHILE Timing("l$=MM.CMDLINE$"):FOR i=1 TO n:l$=MM.CMDLINE$:NEXT:LOOP
  DO WHILE Timing("j=POS"):FOR i=1 TO n:j=POS:NEXT:LOOP
  DO WHILE Timing("j=MM.WIDTH"):FOR i=1 TO n:j=MM.WIDTH:NEXT:LOOP
  DO WHILE Timing("j=MM.HEIGHT"):FOR i=1 TO n:j=MM.HEIGHT:NEXT:LOOP
  DO WHILE Timing("j=GETSCANLINE"):FOR i=1 TO n:j=GETSCANLINE:NEXT:LOOP
  DO WHILE Timing("l$=TAB(9)"):FOR i=1 TO n:l$=TAB(9):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FONT)"):FOR i=1 TO n:j=MM.INFO(FONT):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FONTWIDTH)"):FOR i=1 TO n:j=MM.INFO(FONTWIDTH):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FONTHEIGHT)"):FOR i=1 TO n:j=MM.INFO(FONTHEIGHT):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(HPOS)"):FOR i=1 TO n:j=MM.INFO(HPOS):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(VPOS)"):FOR i=1 TO n:j=MM.INFO(VPOS):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FONT ADDRESS 1)"):FOR i=1 TO n:j=MM.INFO(FONT ADDRESS 1):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FONT POINTER 1)"):FOR i=1 TO n:j=MM.INFO(FONT POINTER 1):NEXT:LOOP
  DO WHILE Timing("a=MM.INFO(MODE)"):FOR i=1 TO n:a=MM.INFO(MODE):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FCOLOUR)"):FOR i=1 TO n:j=MM.INFO(FCOLOUR):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(BCOLOUR)"):FOR i=1 TO n:j=MM.INFO(BCOLOUR):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(MAX PAGES)"):FOR i=1 TO n:j=MM.INFO(MAX PAGES):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(PAGE ADDRESS 1)"):FOR i=1 TO n:j=MM.INFO(PAGE ADDRESS 1):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(WRITE PAGE)"):FOR i=1 TO n:j=MM.INFO(WRITE PAGE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(SOUND)"):FOR i=1 TO n:l$=MM.INFO(SOUND):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(TRACK)"):FOR i=1 TO n:l$=MM.INFO(TRACK):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(CURRENT)"):FOR i=1 TO n:l$=MM.INFO(CURRENT):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(PATH)"):FOR i=1 TO n:l$=MM.INFO(PATH):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(CPUSPEED)"):FOR i=1 TO n:j=MM.INFO(CPUSPEED):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(VARCNT)"):FOR i=1 TO n:j=MM.INFO(VARCNT):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(PROGRAM)"):FOR i=1 TO n:j=MM.INFO(PROGRAM):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(KEYBOARD)"):FOR i=1 TO n:l$=MM.INFO(KEYBOARD):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(OPTION BASE)"):FOR i=1 TO n:j=MM.INFO(OPTION BASE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION EXPLICIT)"):FOR i=1 TO n:l$=MM.INFO(OPTION EXPLICIT):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION DEFAULT)"):FOR i=1 TO n:l$=MM.INFO(OPTION DEFAULT):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION ANGLE)"):FOR i=1 TO n:l$=MM.INFO(OPTION ANGLE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION Y_AXIS)"):FOR i=1 TO n:l$=MM.INFO(OPTION Y_AXIS):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(OPTION BREAK)"):FOR i=1 TO n:j=MM.INFO(OPTION BREAK):NEXT:LOOP
  DO WHILE Timing("j=RGB(RED)"):FOR i=1 TO n:j=RGB(RED):NEXT:LOOP
  DO WHILE Timing("j=RGB(CYAN)"):FOR i=1 TO n:j=RGB(CYAN):NEXT:LOOP
  DO WHILE Timing("COLOUR &HFFFFFF,0"):FOR i=1 TO n:COLOUR &HFFFFFF,0:NEXT:LOOP
  DO WHILE Timing("FONT 1,1"):FOR i=1 TO n:FONT 1,1:NEXT:LOOP
  DO WHILE Timing("j=MAP(5)"):FOR i=1 TO n:j=MAP(5):NEXT:LOOP
  DO WHILE Timing("MAP(5)=k"):FOR i=1 TO n:MAP(5)=k:NEXT:LOOP
  DO WHILE Timing("PAGE WRITE 0"):FOR i=1 TO n:PAGE WRITE 0:NEXT:LOOP
  DO WHILE Timing("OPTION Y_AXIS DOWN"):FOR i=1 TO n:OPTION Y_AXIS DOWN:NEXT:LOOP
  DO WHILE Timing("OPTION ANGLE RADIANS"):FOR i=1 TO n:OPTION ANGLE RADIANS:NEXT:LOOP
  DO WHILE Timing("OPTION CONSOLE BOTH"):FOR i=1 TO n:OPTION CONSOLE BOTH:NEXT:LOOP
  DO WHILE Timing("PLAY VOLUME 100,100"):FOR i=1 TO n:PLAY VOLUME 100,100:NEXT:LOOP
  DO WHILE Timing("PLAY STOP"):FOR i=1 TO n:PLAY STOP:NEXT:LOOP
  DO WHILE Timing("WATCHDOG OFF"):FOR i=1 TO n:WATCHDOG OFF:NEXT:LOOP
  DO WHILE Timing("PLAY SOUND 1,B,S,440,0"):FOR i=1 TO n:PLAY SOUND 1,B,S,440,0:NEXT:LOOP
  DO WHILE Timing("PLAY STOP:PLAY TONE 0,0"):FOR i=1 TO n:PLAY STOP:PLAY TONE 0,0:NEXT:LOOP
  PLAY STOP : MODE 1, 8 : CLS
  DO WHILE Timing("GUI CURSOR ON:GUI CURSOR OFF"):FOR i=1 TO n:GUI CURSOR ON:GUI CURSOR OFF:NEXT:LOOP
  DO WHILE Timing("MAP SET"):FOR i=1 TO n:MAP SET:NEXT:LOOP
  DO WHILE Timing("MAP RESET"):FOR i=1 TO n:MAP RESET:NEXT:LOOP
  DO WHILE Timing("PAGE RESIZE 2,800,600"):FOR i=1 TO n:PAGE RESIZE 2,800,600:NEXT:LOOP
  DO WHILE Timing("PAGE DISPLAY 0"):FOR i=1 TO n:PAGE DISPLAY 0:NEXT:LOOP
  GUI CURSOR ON
  DO WHILE Timing("GUI CURSOR 50,60"):FOR i=1 TO n:GUI CURSOR 50,60:NEXT:LOOP
  DO WHILE Timing("GUI CURSOR HIDE:GUI CURSOR SHOW"):FOR i=1 TO n:GUI CURSOR HIDE:GUI CURSOR SHOW:NEXT:LOOP
  DO WHILE Timing("GUI CURSOR COLOUR k"):FOR i=1 TO n:GUI CURSOR COLOUR k:NEXT:LOOP
  GUI CURSOR OFF : SETPIN 7, DIN
  DO WHILE Timing("j=PIN(7)"):FOR i=1 TO n:j=PIN(7):NEXT:LOOP
  DO WHILE Timing("j=PORT(7,1)"):FOR i=1 TO n:j=PORT(7,1):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(PIN 7)"):FOR i=1 TO n:l$=MM.INFO(PIN 7):NEXT:LOOP
  DO WHILE Timing("SETPIN 7,OFF"):FOR i=1 TO n:SETPIN 7,OFF:NEXT:LOOP
  DO WHILE Timing("j=MM.I2C"):FOR i=1 TO n:j=MM.I2C:NEXT:LOOP
  DO WHILE Timing("j=MM.ONEWIRE"):FOR i=1 TO n:j=MM.ONEWIRE:NEXT:LOOP
  DO WHILE Timing("j=MM.WATCHDOG"):FOR i=1 TO n:j=MM.WATCHDOG:NEXT:LOOP
  DO WHILE Timing("j=MM.ERRLINE"):FOR i=1 TO n:j=MM.ERRLINE:NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(LINE)"):FOR i=1 TO n:j=MM.INFO(LINE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION CONSOLE)"):FOR i=1 TO n:l$=MM.INFO(OPTION CONSOLE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION LEGACY)"):FOR i=1 TO n:l$=MM.INFO(OPTION LEGACY):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION AUTORUN)"):FOR i=1 TO n:l$=MM.INFO(OPTION AUTORUN):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(OPTION USBKEYBOARD)"):FOR i=1 TO n:l$=MM.INFO(OPTION USBKEYBOARD):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(OPTION MOUSE)"):FOR i=1 TO n:j=MM.INFO(OPTION MOUSE):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(SEARCH PATH)"):FOR i=1 TO n:l$=MM.INFO(SEARCH PATH):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(SDCARD)"):FOR i=1 TO n:l$=MM.INFO(SDCARD):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(DIRECTORY)"):FOR i=1 TO n:l$=MM.INFO(DIRECTORY):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(HEAP)"):FOR i=1 TO n:j=MM.INFO(HEAP):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(STACK)"):FOR i=1 TO n:j=MM.INFO(STACK):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(ID)"):FOR i=1 TO n:l$=MM.INFO(ID):NEXT:LOOP
  DO WHILE Timing("l$=MM.INFO(RESET)"):FOR i=1 TO n:l$=MM.INFO(RESET):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(CODE SIZE)"):FOR i=1 TO n:j=MM.INFO(CODE SIZE):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FRAMEH)"):FOR i=1 TO n:j=MM.INFO(FRAMEH):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FRAMEV)"):FOR i=1 TO n:j=MM.INFO(FRAMEV):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(FRAMEBUFFER)"):FOR i=1 TO n:j=MM.INFO(FRAMEBUFFER):NEXT:LOOP
  DO WHILE Timing("j=MM.INFO(SAMPLE PLAYING 1)"):FOR i=1 TO n:j=MM.INFO(SAMPLE PLAYING 1):NEXT:LOOP
  DO WHILE Timing("OPTION LEGACY OFF"):FOR i=1 TO n:OPTION LEGACY OFF:NEXT:LOOP
  DO WHILE Timing("OPTION BREAK 3"):FOR i=1 TO n:OPTION BREAK 3:NEXT:LOOP
  DO WHILE Timing("OPTION DEFAULT FLOAT"):FOR i=1 TO n:OPTION DEFAULT FLOAT:NEXT:LOOP
  DO WHILE Timing("TRACE OFF"):FOR i=1 TO n:TRACE OFF:NEXT:LOOP
  DO WHILE Timing("SPRITE NOINTERRUPT"):FOR i=1 TO n:SPRITE NOINTERRUPT:NEXT:LOOP
  DO WHILE Timing("PAUSE 0"):FOR i=1 TO n:PAUSE 0:NEXT:LOOP
  DO WHILE Timing("MAP MAXIMITE:MAP RESET"):FOR i=1 TO n:MAP MAXIMITE:MAP RESET:NEXT:LOOP
  DO WHILE Timing("TURTLE NO FILL"):FOR i=1 TO n:TURTLE NO FILL:NEXT:LOOP
  DO WHILE Timing("TURTLE PEN WIDTH 1"):FOR i=1 TO n:TURTLE PEN WIDTH 1:NEXT:LOOP
  DO WHILE Timing("TURTLE HOME"):FOR i=1 TO n:TURTLE HOME:NEXT:LOOP
  DO WHILE Timing("TURTLE SET X 400"):FOR i=1 TO n:TURTLE SET X 400:NEXT:LOOP
  DO WHILE Timing("TURTLE SET Y 300"):FOR i=1 TO n:TURTLE SET Y 300:NEXT:LOOP
  DO WHILE Timing("TURTLE PUSH:TURTLE POP"):FOR i=1 TO n:TURTLE PUSH:TURTLE POP:NEXT:LOOP
  DO WHILE Timing("TURTLE FILL PATTERN 0"):FOR i=1 TO n:TURTLE FILL PATTERN 0:NEXT:LOOP
  DO WHILE Timing("TURTLE HIDE TURTLE"):FOR i=1 TO n:TURTLE HIDE TURTLE:NEXT:LOOP
  DO WHILE Timing("TURTLE STAMP"):FOR i=1 TO n:TURTLE STAMP:NEXT:LOOP
  DO WHILE Timing("TURTLE PEN UP"):FOR i=1 TO n:TURTLE PEN UP:NEXT:LOOP
  DO WHILE Timing("TURTLE PEN DOWN"):FOR i=1 TO n:TURTLE PEN DOWN:NEXT:LOOP
  DO WHILE Timing("TURTLE TURN LEFT 7"):FOR i=1 TO n:TURTLE TURN LEFT 7:NEXT:LOOP
  DO WHILE Timing("TURTLE TURN RIGHT 7"):FOR i=1 TO n:TURTLE TURN RIGHT 7:NEXT:LOOP
  DO WHILE Timing("TURTLE HEADING 45"):FOR i=1 TO n:TURTLE HEADING 45:NEXT:LOOP
  DO WHILE Timing("TURTLE PEN COLOUR k"):FOR i=1 TO n:TURTLE PEN COLOUR k:NEXT:LOOP
  DO WHILE Timing("TURTLE FILL COLOUR k"):FOR i=1 TO n:TURTLE FILL COLOUR k:NEXT:LOOP
END SUB

SUB CardFiles
  LOCAL INTEGER l1(200)
  t$ = STRING$(60, "x")
  OPEN "calib_a.txt" FOR OUTPUT AS #2
  DO WHILE Timing("PRINT #2,'a'"):FOR i=1 TO n:PRINT #2,"a":NEXT:LOOP
  DO WHILE Timing("PRINT #2,t$"):FOR i=1 TO n:PRINT #2,t$:NEXT:LOOP
  DO WHILE Timing("PRINT #2,k"):FOR i=1 TO n:PRINT #2,k:NEXT:LOOP
  DO WHILE Timing("PRINT #2,d"):FOR i=1 TO n:PRINT #2,d:NEXT:LOOP
  DO WHILE Timing("PRINT #2,k;',';d;',';t$"):FOR i=1 TO n:PRINT #2,k;",";d;",";t$:NEXT:LOOP
  CLOSE #2 : OPEN "calib_a.txt" FOR OUTPUT AS #2
  FOR j = 1 TO 20 : PRINT #2, "12,34.5,"; t$ : NEXT
  CLOSE #2 : OPEN "calib_a.txt" FOR INPUT AS #2
  DO WHILE Timing("SEEK #2,1:j=LINPUT(l1(),#2,20)"):FOR i=1 TO n:SEEK #2,1:j=LINPUT(l1(),#2,20):NEXT:LOOP
  DO WHILE Timing("SEEK #2,1:j=LINPUT(l1(),#2,400)"):FOR i=1 TO n:SEEK #2,1:j=LINPUT(l1(),#2,400):NEXT:LOOP
  DO WHILE Timing("SEEK #2,1"):FOR i=1 TO n:SEEK #2,1:NEXT:LOOP
  DO WHILE Timing("j=EOF(#2)"):FOR i=1 TO n:j=EOF(#2):NEXT:LOOP
  DO WHILE Timing("j=LOC(#2)"):FOR i=1 TO n:j=LOC(#2):NEXT:LOOP
  DO WHILE Timing("j=LOF(#2)"):FOR i=1 TO n:j=LOF(#2):NEXT:LOOP
  DO WHILE Timing("SEEK #2,1:l$=INPUT$(1,#2)"):FOR i=1 TO n:SEEK #2,1:l$=INPUT$(1,#2):NEXT:LOOP
  DO WHILE Timing("SEEK #2,1:l$=INPUT$(200,#2)"):FOR i=1 TO n:SEEK #2,1:l$=INPUT$(200,#2):NEXT:LOOP
  DO WHILE Timing("SEEK #2,1:LINE INPUT #2,l$"):FOR i=1 TO n:SEEK #2,1:LINE INPUT #2,l$:NEXT:LOOP
  DO WHILE Timing("SEEK #2,1:INPUT #2,j,a,l$"):FOR i=1 TO n:SEEK #2,1:INPUT #2,j,a,l$:NEXT:LOOP
  CLOSE #2 : OPEN "calib_a.txt" FOR OUTPUT AS #2
  PRINT #2, "16,1,16"
  FOR j = 1 TO 16 : PRINT #2, "0123456776543210" : NEXT
  CLOSE #2 : MODE 1, 8
  DO WHILE Timing("SPRITE LOAD 'calib_a.txt':SPRITE CLOSE 1"):FOR i=1 TO n:SPRITE LOAD "calib_a.txt":SPRITE CLOSE 1:NEXT:LOOP
  RESTORE Images : WriteData "calib_a.png" : WriteData "calib_b.png"
  DO WHILE Timing("LOAD PNG 'calib_a.png'"):FOR i=1 TO n:LOAD PNG "calib_a.png":NEXT:LOOP
  DO WHILE Timing("LOAD PNG 'calib_b.png'"):FOR i=1 TO n:LOAD PNG "calib_b.png":NEXT:LOOP
  DO WHILE Timing("SPRITE LOADPNG 1,'calib_a.png':SPRITE CLOSE 1"):FOR i=1 TO n:SPRITE LOADPNG 1,"calib_a.png":SPRITE CLOSE 1:NEXT:LOOP
  DO WHILE Timing("SPRITE LOADPNG 1,'calib_b.png':SPRITE CLOSE 1"):FOR i=1 TO n:SPRITE LOADPNG 1,"calib_b.png":SPRITE CLOSE 1:NEXT:LOOP
  KILL "calib_a.txt" : KILL "calib_a.png" : KILL "calib_b.png"
END SUB

' Writes the bytes of the hexadecimal DATA items, up to an empty one, to file$.
SUB WriteData(file$)
  OPEN file$ FOR OUTPUT AS #2
  DO
    READ t$
    FOR j = 1 TO LEN(t$) STEP 2 : PRINT #2, CHR$(VAL("&H" + MID$(t$, j, 2))); : NEXT
  LOOP UNTIL t$ = ""
  CLOSE #2
END SUB

' Two PNG files: 96 by 64 pixels of stripes, and 16 by 12 pixels of noise.
Images:
DATA "89504E470D0A1A0A0000000D4948445200000060000000400806000000E534720E0000009D4944415478DAEDDBB10900300C03B09CDECFDD3EE1424083331B349ACCCC493329677F7F000000000000000000000000000000000000000000000000E043FF"
DATA "BC534CCA59DF1F000000000000000000000000000000000000000000000000F8016090B188010000000000000000000000000000000000000000000000FF0106198B180000000000000000000000000000000000000000000000D8DEFF022EF5D376F6EB"
DATA "5E110000000049454E44AE426082"
DATA ""
DATA "89504E470D0A1A0A0000000D49484452000000100000000C08060000006BE73D81000001674944415478DA3592591104310844918214A42005299182149CB0AF99DA8FA9C9017D110BAFF5E99D0EFEB6DDB653AC9FAD19FBEC35BEC9DAE45FD6EB41CFEB"
DATA "CDAAB5510317CDE1735DF63E80C68AB3D834BEE66E286EADB97BB1CDBE45A2E2A4D0CBD6FD6B4CD6F160E1BC002E8A873A2BC00129540B2851630183E44F2217595662A599A2424D859D85A038614CD5A2B4007C283383E5C1D278740E04641E1B6247C5"
DATA "93124007A027FF000440ED520D40090DE94560DE62C31FC5034070D7148D982F5465211B76210AD80686B884EB7298F30732413D0A1EE099769E45F407B9E9418283BA5002663545C9AF82123BE343B62CEAAFE6B3567D2A53C186E6994A19E9A849ACBC"
DATA "2B8289101DA0B88C50D7758D525ACA801EEBA6009060E3DD17CC8D48E8B2169F45B1AA4EE15DE0663731F357C76C30CDADFB8034CA9CBE512A4011E9A1E98DF47FBCEA6B8D48E863E75B4F78EC9B40E94D889DF0F4E042B6EED572475E85AD1F3EBCB070"
DATA "791D94650000000049454E44AE426082"
DATA ""

SUB Drawing(number%, bits%, target%, source%, size%, pages%)
  LOCAL INTEGER px(11), py(11), pr(11), qx(3), qy(3), counts(5), corners(23), colours(1), edges(5), fills(5), image(255)
  ' One size is timed with 160 KB more of the heap in use.
  LOCAL FLOAT vertices(2, 7), turn(4), ballast(CHOICE(size% = 60, 20000, 1))
  MODE number%, bits%
  s = size% : p = target% : q = source% : w = s : h = s * 3 \ 4 : r = s \ 2 : x = r + 8 + (r AND 3) * 3 : y = r + 10
  c = RGB(YELLOW) : f = RGB(BLUE) : z = x + w + 4
  FOR j = 0 TO 11
    px(j) = x + r * COS(j * PI / 6) / (1 + j MOD 2) : py(j) = y + r * SIN(j * PI / 6) / (1 + j MOD 2) : pr(j) = r \ 3 + 1
    qx(j \ 3) = x + r * COS(j * PI / 6) : qy(j \ 3) = y + r * SIN(j * PI / 6)
  NEXT
  PAGE WRITE q : CLS : CIRCLE r, r, r, 1, 1, c, f
  PAGE WRITE p : CLS
  DO WHILE Timing("PIXEL x,y,c"):FOR i=1 TO n:PIXEL x,y,c:NEXT:LOOP
  DO WHILE Timing("j=PIXEL(x,y)"):FOR i=1 TO n:j=PIXEL(x,y):NEXT:LOOP
  DO WHILE Timing("PIXEL px(),py(),c"):FOR i=1 TO n:PIXEL px(),py(),c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x+w,y+h,1,c"):FOR i=1 TO n:LINE x,y,x+w,y+h,1,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x+w,y,1,c"):FOR i=1 TO n:LINE x,y,x+w,y,1,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x,y+w,1,c"):FOR i=1 TO n:LINE x,y,x,y+w,1,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x+w,y,5,c"):FOR i=1 TO n:LINE x,y,x+w,y,5,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x,y+w,5,c"):FOR i=1 TO n:LINE x,y,x,y+w,5,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x+w,y+h,2,c"):FOR i=1 TO n:LINE x,y,x+w,y+h,2,c:NEXT:LOOP
  DO WHILE Timing("LINE x,y,x+r,y+w,7,c"):FOR i=1 TO n:LINE x,y,x+r,y+w,7,c:NEXT:LOOP
  DO WHILE Timing("LINE -w,-h,w,h,1,c"):FOR i=1 TO n:LINE -w,-h,w,h,1,c:NEXT:LOOP
  DO WHILE Timing("LINE AA x,y,x+w,y+h,1,c"):FOR i=1 TO n:LINE AA x,y,x+w,y+h,1,c:NEXT:LOOP
  DO WHILE Timing("LINE AA x,y,x+r,y+w,4,c"):FOR i=1 TO n:LINE AA x,y,x+r,y+w,4,c:NEXT:LOOP
  DO WHILE Timing("LINE GRAPH px(),py(),c"):FOR i=1 TO n:LINE GRAPH px(),py(),c:NEXT:LOOP
  DO WHILE Timing("LINE PLOT py(),12,x,3"):FOR i=1 TO n:LINE PLOT py(),12,x,3:NEXT:LOOP
  DO WHILE Timing("BOX x,y,w,h,1,c"):FOR i=1 TO n:BOX x,y,w,h,1,c:NEXT:LOOP
  DO WHILE Timing("BOX x,y,w,h,3,c,f"):FOR i=1 TO n:BOX x,y,w,h,3,c,f:NEXT:LOOP
  DO WHILE Timing("BOX x,y,w,h,1,f,f"):FOR i=1 TO n:BOX x,y,w,h,1,f,f:NEXT:LOOP
  DO WHILE Timing("BOX x,y,2*w,2,0,f,f"):FOR i=1 TO n:BOX x,y,2*w,2,0,f,f:NEXT:LOOP
  DO WHILE Timing("BOX x,y,2,w,0,f,f"):FOR i=1 TO n:BOX x,y,2,w,0,f,f:NEXT:LOOP
  DO WHILE Timing("BOX 0,0,2*w,2*h,0,f,f"):FOR i=1 TO n:BOX 0,0,2*w,2*h,0,f,f:NEXT:LOOP
  DO WHILE Timing("BOX px(),py(),pr(),pr(),1,c"):FOR i=1 TO n:BOX px(),py(),pr(),pr(),1,c:NEXT:LOOP
  DO WHILE Timing("BOX XOR_PIXELS x,y,w,h,c"):FOR i=1 TO n:BOX XOR_PIXELS x,y,w,h,c:NEXT:LOOP
  DO WHILE Timing("BOX AND_PIXELS x,y,w,h,c"):FOR i=1 TO n:BOX AND_PIXELS x,y,w,h,c:NEXT:LOOP
  DO WHILE Timing("BOX OR_PIXELS x,y,w,h,c"):FOR i=1 TO n:BOX OR_PIXELS x,y,w,h,c:NEXT:LOOP
  DO WHILE Timing("RBOX x,y,w,h,r\3,c"):FOR i=1 TO n:RBOX x,y,w,h,r\3,c:NEXT:LOOP
  DO WHILE Timing("RBOX x,y,w,h,r\2,c,f"):FOR i=1 TO n:RBOX x,y,w,h,r\2,c,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,1,1,c"):FOR i=1 TO n:CIRCLE x,y,r,1,1,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,1,1,c,f"):FOR i=1 TO n:CIRCLE x,y,r,1,1,c,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,0,1,f,f"):FOR i=1 TO n:CIRCLE x,y,r,0,1,f,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,1,0.5,f,f"):FOR i=1 TO n:CIRCLE x,y,r,1,0.5,f,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,2,1,c"):FOR i=1 TO n:CIRCLE x,y,r,2,1,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,r\2,1.5,c"):FOR i=1 TO n:CIRCLE x,y,r,r\2,1.5,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE x,y,r,3,1,c,f"):FOR i=1 TO n:CIRCLE x,y,r,3,1,c,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE 0,0,r,1,1,c,f"):FOR i=1 TO n:CIRCLE 0,0,r,1,1,c,f:NEXT:LOOP
  DO WHILE Timing("ARC x,y,r-2,r,0,90,c"):FOR i=1 TO n:ARC x,y,r-2,r,0,90,c:NEXT:LOOP
  DO WHILE Timing("ARC x,y,r\2,r,30,330,c"):FOR i=1 TO n:ARC x,y,r\2,r,30,330,c:NEXT:LOOP
  DO WHILE Timing("TRIANGLE x,y,x+w,y+r,x+r,y+h,c"):FOR i=1 TO n:TRIANGLE x,y,x+w,y+r,x+r,y+h,c:NEXT:LOOP
  DO WHILE Timing("TRIANGLE x,y,x+w,y+r,x+r,y+h,c,f"):FOR i=1 TO n:TRIANGLE x,y,x+w,y+r,x+r,y+h,c,f:NEXT:LOOP
  DO WHILE Timing("TRIANGLE x,y,x+4,y+w,x-4,y+h,f,f"):FOR i=1 TO n:TRIANGLE x,y,x+4,y+w,x-4,y+h,f,f:NEXT:LOOP
  DO WHILE Timing("TRIANGLE x,y,x+w,y+3,x-r,y+5,f,f"):FOR i=1 TO n:TRIANGLE x,y,x+w,y+3,x-r,y+5,f,f:NEXT:LOOP
  DO WHILE Timing("POLYGON 12,px(),py(),c"):FOR i=1 TO n:POLYGON 12,px(),py(),c:NEXT:LOOP
  DO WHILE Timing("POLYGON 12,px(),py(),c,f"):FOR i=1 TO n:POLYGON 12,px(),py(),c,f:NEXT:LOOP
  DO WHILE Timing("POLYGON 6,px(),py(),c,f"):FOR i=1 TO n:POLYGON 6,px(),py(),c,f:NEXT:LOOP
  DO WHILE Timing("POLYGON 4,qx(),qy(),c,f"):FOR i=1 TO n:POLYGON 4,qx(),qy(),c,f:NEXT:LOOP
  DO WHILE Timing("BEZIER qx(),qy(),4,c"):FOR i=1 TO n:BEZIER qx(),qy(),4,c:NEXT:LOOP
  DO WHILE Timing("BEZIER px(),py(),7,c"):FOR i=1 TO n:BEZIER px(),py(),7,c:NEXT:LOOP
  CLS : BOX x, y, w, h, 1, c
  DO WHILE Timing("PIXEL FILL x+2,y+2,f:PIXEL FILL x+2,y+2,0"):FOR i=1 TO n:PIXEL FILL x+2,y+2,f:PIXEL FILL x+2,y+2,0:NEXT:LOOP
  DO WHILE Timing("FILL x+2,y+2,f:FILL x+2,y+2,0"):FOR i=1 TO n:FILL x+2,y+2,f:FILL x+2,y+2,0:NEXT:LOOP
  t$ = LEFT$("The quick brown fox jumps over the lazy dog", s \ 4)
  DO WHILE Timing("TEXT x,y,'A'"):FOR i=1 TO n:TEXT x,y,"A":NEXT:LOOP
  DO WHILE Timing("TEXT x,y,t$"):FOR i=1 TO n:TEXT x,y,t$:NEXT:LOOP
  DO WHILE Timing("TEXT 0,y,t$,'LT',1,1,c,-1"):FOR i=1 TO n:TEXT 0,y,t$,"LT",1,1,c,-1:NEXT:LOOP
  DO WHILE Timing("TEXT 0,y,t$,'LT',7,1,c,f"):FOR i=1 TO n:TEXT 0,y,t$,"LT",7,1,c,f:NEXT:LOOP
  DO WHILE Timing("TEXT 0,y,'Go',,1,3,c,f"):FOR i=1 TO n:TEXT 0,y,"Go",,1,3,c,f:NEXT:LOOP
  DO WHILE Timing("TEXT x,y,'Score',CM,3,1,c,-1"):FOR i=1 TO n:TEXT x,y,"Score",CM,3,1,c,-1:NEXT:LOOP
  DO WHILE Timing("TEXT x,y,'Up','LTD',1,1,c,f"):FOR i=1 TO n:TEXT x,y,"Up","LTD",1,1,c,f:NEXT:LOOP
  DO WHILE Timing("GUI BITMAP x,y,&H1234567812345678,8,8,s\16+1,c,f"):FOR i=1 TO n:GUI BITMAP x,y,&H1234567812345678,8,8,s\16+1,c,f:NEXT:LOOP
  OPTION CONSOLE SCREEN
  DO WHILE Timing("PRINT @(0,0)t$;"):FOR i=1 TO n:PRINT @(0,0)t$;:NEXT:LOOP
  DO WHILE Timing("PRINT @(0,0)k;"):FOR i=1 TO n:PRINT @(0,0)k;:NEXT:LOOP
  DO WHILE Timing("PRINT @(0,0)'x=';d"):FOR i=1 TO n:PRINT @(0,0)"x=";d:NEXT:LOOP
  IF pages% THEN
    PRINT @(0, MM.VRES - 1)
    DO WHILE Timing("PRINT t$"):FOR i=1 TO n:PRINT t$:NEXT:LOOP
  ENDIF
  OPTION CONSOLE BOTH
  CLS : CIRCLE r, r, r, 1, 1, c, f
  DO WHILE Timing("BLIT 0,0,z,y,w,h"):FOR i=1 TO n:BLIT 0,0,z,y,w,h:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z+1,y,w,h"):FOR i=1 TO n:BLIT 0,0,z+1,y,w,h:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,q"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,q:NEXT:LOOP
  DO WHILE Timing("BLIT 1,0,z+2,y,w-1,h,q"):FOR i=1 TO n:BLIT 1,0,z+2,y,w-1,h,q:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z+2,y,w,h,q"):FOR i=1 TO n:BLIT 0,0,z+2,y,w,h,q:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,q,4"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,q,4:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,q,1"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,q,1:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,q,2"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,q,2:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,q,5"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,q,5:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,z,y,w,h,p,4"):FOR i=1 TO n:BLIT 0,0,z,y,w,h,p,4:NEXT:LOOP
  DO WHILE Timing("BLIT z,y,z+2,y+1,w,h"):FOR i=1 TO n:BLIT z,y,z+2,y+1,w,h:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,0,y+r,2*w,4,q"):FOR i=1 TO n:BLIT 0,0,0,y+r,2*w,4,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE 0,0,r,r,z,y,w,h,q"):FOR i=1 TO n:IMAGE RESIZE 0,0,r,r,z,y,w,h,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE 0,0,w,h,z,y,r,r,q"):FOR i=1 TO n:IMAGE RESIZE 0,0,w,h,z,y,r,r,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,r,r,z,y,w,h,q"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,r,r,z,y,w,h,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,w,h,z,y,r,r,q,1"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,w,h,z,y,r,r,q,1:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,w,r,z,y,w,h,q"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,w,r,z,y,w,h,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE 0,0,w,h,z,y,30,q"):FOR i=1 TO n:IMAGE ROTATE 0,0,w,h,z,y,30,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE_FAST 0,0,w,h,z,y,30,q"):FOR i=1 TO n:IMAGE ROTATE_FAST 0,0,w,h,z,y,30,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE_FAST 0,0,w,w,z,y,100,q,1"):FOR i=1 TO n:IMAGE ROTATE_FAST 0,0,w,w,z,y,100,q,1:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_H 0,0,w,h,z,y,h,z+w,y+2,r,q"):FOR i=1 TO n:IMAGE WARP_H 0,0,w,h,z,y,h,z+w,y+2,r,q:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_V 0,0,w,h,z,y,r,z-2,y+h,w,q"):FOR i=1 TO n:IMAGE WARP_V 0,0,w,h,z,y,r,z-2,y+h,w,q:NEXT:LOOP
  DO WHILE Timing("BLIT READ 1,0,0,w,h"):FOR i=1 TO n:BLIT READ 1,0,0,w,h:NEXT:LOOP
  DO WHILE Timing("BLIT READ 1,1,0,w,h,q"):FOR i=1 TO n:BLIT READ 1,1,0,w,h,q:NEXT:LOOP
  DO WHILE Timing("BLIT READ 2,0,0,w,h:BLIT CLOSE 2"):FOR i=1 TO n:BLIT READ 2,0,0,w,h:BLIT CLOSE 2:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 1,z,y"):FOR i=1 TO n:BLIT WRITE 1,z,y:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 1,z+1,y,0"):FOR i=1 TO n:BLIT WRITE 1,z+1,y,0:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 1,z,y,5"):FOR i=1 TO n:BLIT WRITE 1,z,y,5:NEXT:LOOP
  DO WHILE Timing("SPRITE COPY 1,2,1:SPRITE CLOSE 2"):FOR i=1 TO n:SPRITE COPY 1,2,1:SPRITE CLOSE 2:NEXT:LOOP
  DO WHILE Timing("SPRITE LOADARRAY 2,16,16,image():SPRITE CLOSE 2"):FOR i=1 TO n:SPRITE LOADARRAY 2,16,16,image():SPRITE CLOSE 2:NEXT:LOOP
  DO WHILE Timing("SPRITE TRANSPARENCY 1,8"):FOR i=1 TO n:SPRITE TRANSPARENCY 1,8:NEXT:LOOP
  DO WHILE Timing("SPRITE SHOW 1,z,y,1"):FOR i=1 TO n:SPRITE SHOW 1,z,y,1:NEXT:LOOP
  DO WHILE Timing("SPRITE SHOW 1,z+1,y,1:SPRITE HIDE 1"):FOR i=1 TO n:SPRITE SHOW 1,z+1,y,1:SPRITE HIDE 1:NEXT:LOOP
  SPRITE COPY 1, 2, 6
  FOR j = 1 TO 6 : SPRITE SHOW j, 9 * j, y, 1 : NEXT
  DO WHILE Timing("SPRITE SHOW SAFE 4,36,y,1"):FOR i=1 TO n:SPRITE SHOW SAFE 4,36,y,1:NEXT:LOOP
  DO WHILE Timing("SPRITE HIDE SAFE 6:SPRITE SHOW 6,54,y,1"):FOR i=1 TO n:SPRITE HIDE SAFE 6:SPRITE SHOW 6,54,y,1:NEXT:LOOP
  DO WHILE Timing("SPRITE SWAP 6,7:SPRITE SWAP 7,6"):FOR i=1 TO n:SPRITE SWAP 6,7:SPRITE SWAP 7,6:NEXT:LOOP
  DO WHILE Timing("SPRITE HIDE ALL:SPRITE RESTORE"):FOR i=1 TO n:SPRITE HIDE ALL:SPRITE RESTORE:NEXT:LOOP
  DO WHILE Timing("SPRITE MOVE"):FOR i=1 TO n:SPRITE MOVE:NEXT:LOOP
  IF s < 20 THEN
    DO WHILE Timing("SPRITE NEXT 1,x,y"):FOR i=1 TO n:SPRITE NEXT 1,x,y:NEXT:LOOP
    DO WHILE Timing("j=SPRITE(X,1)"):FOR i=1 TO n:j=SPRITE(X,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(Y,1)"):FOR i=1 TO n:j=SPRITE(Y,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(W,1)"):FOR i=1 TO n:j=SPRITE(W,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(H,1)"):FOR i=1 TO n:j=SPRITE(H,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(L,1)"):FOR i=1 TO n:j=SPRITE(L,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(C,1)"):FOR i=1 TO n:j=SPRITE(C,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(T,1)"):FOR i=1 TO n:j=SPRITE(T,1):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(E,1)"):FOR i=1 TO n:j=SPRITE(E,1):NEXT:LOOP
    DO WHILE Timing("a=SPRITE(D,1,2)"):FOR i=1 TO n:a=SPRITE(D,1,2):NEXT:LOOP
    DO WHILE Timing("a=SPRITE(V,1,2)"):FOR i=1 TO n:a=SPRITE(V,1,2):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(S)"):FOR i=1 TO n:j=SPRITE(S):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(N)"):FOR i=1 TO n:j=SPRITE(N):NEXT:LOOP
    DO WHILE Timing("j=SPRITE(A,1)"):FOR i=1 TO n:j=SPRITE(A,1):NEXT:LOOP
    DO WHILE Timing("BLIT READ 9,0,0,2,2:BLIT CLOSE ALL"):FOR i=1 TO n:BLIT READ 9,0,0,2,2:BLIT CLOSE ALL:NEXT:LOOP
  ENDIF
  SPRITE CLOSE ALL
  DO WHILE Timing("SPRITE SCROLLR 0,0,2*w,h,2,0"):FOR i=1 TO n:SPRITE SCROLLR 0,0,2*w,h,2,0:NEXT:LOOP
  DO WHILE Timing("SPRITE SCROLLR 0,0,w,2*h,0,1,f"):FOR i=1 TO n:SPRITE SCROLLR 0,0,w,2*h,0,1,f:NEXT:LOOP
  DO WHILE Timing("TURTLE MOVE x,y:TURTLE FORWARD r"):FOR i=1 TO n:TURTLE MOVE x,y:TURTLE FORWARD r:NEXT:LOOP
  DO WHILE Timing("TURTLE FORWARD r:TURTLE BACKWARD r"):FOR i=1 TO n:TURTLE FORWARD r:TURTLE BACKWARD r:NEXT:LOOP
  DO WHILE Timing("TURTLE MOVE x,y"):FOR i=1 TO n:TURTLE MOVE x,y:NEXT:LOOP
  DO WHILE Timing("TURTLE DRAW LINE x,y,z,y+h"):FOR i=1 TO n:TURTLE DRAW LINE x,y,z,y+h:NEXT:LOOP
  DO WHILE Timing("TURTLE DRAW PIXEL x,y"):FOR i=1 TO n:TURTLE DRAW PIXEL x,y:NEXT:LOOP
  DO WHILE Timing("TURTLE DRAW CIRCLE x,y,r"):FOR i=1 TO n:TURTLE DRAW CIRCLE x,y,r:NEXT:LOOP
  DO WHILE Timing("TURTLE DOT"):FOR i=1 TO n:TURTLE DOT:NEXT:LOOP
  IF s = 12 OR s = 52 THEN
    DO WHILE Timing("TURTLE CIRCLE r"):FOR i=1 TO n:TURTLE CIRCLE r:NEXT:LOOP
    DO WHILE Timing("TURTLE FCIRCLE r"):FOR i=1 TO n:TURTLE FCIRCLE r:NEXT:LOOP
    DO WHILE Timing("TURTLE FRECT w,h"):FOR i=1 TO n:TURTLE FRECT w,h:NEXT:LOOP
    DO WHILE Timing("TURTLE ARECT w,h"):FOR i=1 TO n:TURTLE ARECT w,h:NEXT:LOOP
    DO WHILE Timing("TURTLE WEDGE r,0,90"):FOR i=1 TO n:TURTLE WEDGE r,0,90:NEXT:LOOP
    DO WHILE Timing("TURTLE MOVE x,y:TURTLE ARC r,90"):FOR i=1 TO n:TURTLE MOVE x,y:TURTLE ARC r,90:NEXT:LOOP
    DO WHILE Timing("TURTLE MOVE x,y:TURTLE ARCR r,90"):FOR i=1 TO n:TURTLE MOVE x,y:TURTLE ARCR r,90:NEXT:LOOP
    DO WHILE Timing("TURTLE MOVE x,y:TURTLE BEZIER r,10,r,40,r,70"):FOR i=1 TO n:TURTLE MOVE x,y:TURTLE BEZIER r,10,r,40,r,70:NEXT:LOOP
    DO WHILE Timing("TURTLE BEGIN FILL and END FILL"):FOR i=1 TO n:TURTLE MOVE x,y:TURTLE BEGIN FILL:TURTLE MOVE z,y:TURTLE MOVE z,y+h:TURTLE END FILL:NEXT:LOOP
  ENDIF
  RESTORE Cube
  FOR j = 0 TO 7 : vertices(0, j) = r * (j AND 1) - r / 2 : vertices(1, j) = r * (j >> 1 AND 1) - r / 2 : vertices(2, j) = r * (j >> 2) - r / 2 : NEXT
  FOR j = 0 TO 23 : READ corners(j) : counts(j \ 4) = 4 : fills(j \ 4) = 1 : NEXT
  colours(0) = c : colours(1) = f : MATH Q_CREATE 0.7, 1, 1, 0, turn()
  DO WHILE Timing("DRAW3D CAMERA 1,500"):FOR i=1 TO n:DRAW3D CAMERA 1,500:NEXT:LOOP
  DO WHILE Timing("DRAW3D CREATE and CLOSE"):FOR i=1 TO n:DRAW3D CREATE 1,8,6,1,vertices(),counts(),corners(),colours(),edges(),fills():DRAW3D CLOSE 1:NEXT:LOOP
  DRAW3D CREATE 1, 8, 6, 1, vertices(), counts(), corners(), colours(), edges(), fills()
  DRAW3D CREATE 2, 8, 6, 1, vertices(), counts(), corners(), colours(), edges()
  DO WHILE Timing("DRAW3D ROTATE turn(),1"):FOR i=1 TO n:DRAW3D ROTATE turn(),1:NEXT:LOOP
  DO WHILE Timing("DRAW3D ROTATE turn(),1,2"):FOR i=1 TO n:DRAW3D ROTATE turn(),1,2:NEXT:LOOP
  DO WHILE Timing("DRAW3D SHOW 1,0,0,500"):FOR i=1 TO n:DRAW3D SHOW 1,0,0,500:NEXT:LOOP
  DO WHILE Timing("DRAW3D SHOW 2,0,0,500,1"):FOR i=1 TO n:DRAW3D SHOW 2,0,0,500,1:NEXT:LOOP
  DO WHILE Timing("DRAW3D WRITE 1,0,0,500"):FOR i=1 TO n:DRAW3D WRITE 1,0,0,500:NEXT:LOOP
  DO WHILE Timing("DRAW3D RESET 2"):FOR i=1 TO n:DRAW3D RESET 2:NEXT:LOOP
  DO WHILE Timing("DRAW3D SHOW 1,0,0,500:DRAW3D HIDE 1"):FOR i=1 TO n:DRAW3D SHOW 1,0,0,500:DRAW3D HIDE 1:NEXT:LOOP
  IF s < 10 THEN
    DO WHILE Timing("a=DRAW3D(XMIN 2)"):FOR i=1 TO n:a=DRAW3D(XMIN 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(XMAX 2)"):FOR i=1 TO n:a=DRAW3D(XMAX 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(YMIN 2)"):FOR i=1 TO n:a=DRAW3D(YMIN 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(YMAX 2)"):FOR i=1 TO n:a=DRAW3D(YMAX 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(X 2)"):FOR i=1 TO n:a=DRAW3D(X 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(Y 2)"):FOR i=1 TO n:a=DRAW3D(Y 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(Z 2)"):FOR i=1 TO n:a=DRAW3D(Z 2):NEXT:LOOP
    DO WHILE Timing("a=DRAW3D(DISTANCE 2)"):FOR i=1 TO n:a=DRAW3D(DISTANCE 2):NEXT:LOOP
    DO WHILE Timing("DRAW3D LIGHT 2,0,0,0,50"):FOR i=1 TO n:DRAW3D LIGHT 2,0,0,0,50:NEXT:LOOP
    DO WHILE Timing("DRAW3D SET FLAGS 2,0,0,6"):FOR i=1 TO n:DRAW3D SET FLAGS 2,0,0,6:NEXT:LOOP
  ENDIF
  DRAW3D CLOSE ALL
  IF s > 30 AND s < 62 THEN
    FOR j = 0 TO s - 1 : LINE j, 0, s - 1 - j, s - 1, 1, RGB(4 * j, 255 - 4 * j, 128) : NEXT
    DO WHILE Timing("SAVE IMAGE 'calib_a.bmp',0,0,w,h"):FOR i=1 TO n:SAVE IMAGE "calib_a.bmp",0,0,w,h:NEXT:LOOP
    DO WHILE Timing("LOAD BMP 'calib_a.bmp',z,y"):FOR i=1 TO n:LOAD BMP "calib_a.bmp",z,y:NEXT:LOOP
    KILL "calib_a.bmp"
  ENDIF
  IF pages% = 0 THEN EXIT SUB
  DO WHILE Timing("CLS f"):FOR i=1 TO n:CLS f:NEXT:LOOP
  DO WHILE Timing("PAGE COPY q TO p"):FOR i=1 TO n:PAGE COPY q TO p:NEXT:LOOP
  DO WHILE Timing("PAGE COPY q TO p,I,T"):FOR i=1 TO n:PAGE COPY q TO p,I,T:NEXT:LOOP
  DO WHILE Timing("PAGE SCROLL p,4,0"):FOR i=1 TO n:PAGE SCROLL p,4,0:NEXT:LOOP
  DO WHILE Timing("PAGE SCROLL p,1,0,f"):FOR i=1 TO n:PAGE SCROLL p,1,0,f:NEXT:LOOP
  DO WHILE Timing("PAGE SCROLL p,0,2"):FOR i=1 TO n:PAGE SCROLL p,0,2:NEXT:LOOP
  DO WHILE Timing("PAGE SCROLL p,-3,1"):FOR i=1 TO n:PAGE SCROLL p,-3,1:NEXT:LOOP
  DO WHILE Timing("PAGE XOR_PIXELS 2,3,p"):FOR i=1 TO n:PAGE XOR_PIXELS 2,3,p:NEXT:LOOP
  IF number% <> 1 THEN
    DO WHILE Timing("PAGE AND_PIXELS 2,3,p"):FOR i=1 TO n:PAGE AND_PIXELS 2,3,p:NEXT:LOOP
    DO WHILE Timing("PAGE OR_PIXELS 2,3,p"):FOR i=1 TO n:PAGE OR_PIXELS 2,3,p:NEXT:LOOP
    DO WHILE Timing("PAGE STITCH 2,3,p,40"):FOR i=1 TO n:PAGE STITCH 2,3,p,40:NEXT:LOOP
    DO WHILE Timing("PAGE MERGE 2,3,p"):FOR i=1 TO n:PAGE MERGE 2,3,p:NEXT:LOOP
    FRAMEBUFFER CREATE MM.HRES + 64, MM.VRES
    DO WHILE Timing("FRAMEBUFFER WINDOW 32,0,p"):FOR i=1 TO n:FRAMEBUFFER WINDOW 32,0,p:NEXT:LOOP
    DO WHILE Timing("FRAMEBUFFER BACKUP"):FOR i=1 TO n:FRAMEBUFFER BACKUP:NEXT:LOOP
    DO WHILE Timing("FRAMEBUFFER RESTORE"):FOR i=1 TO n:FRAMEBUFFER RESTORE:NEXT:LOOP
    DO WHILE Timing("FRAMEBUFFER WRITE"):FOR i=1 TO n:FRAMEBUFFER WRITE:NEXT:LOOP
    PAGE WRITE 0 : FRAMEBUFFER CLOSE
  ENDIF
END SUB

Cube: DATA 0,2,3,1, 4,5,7,6, 0,1,5,4, 2,6,7,3, 0,4,6,2, 1,3,7,5

' The sprite and memory workloads that have published times.
SUB Sprites(bits%)
  LOCAL INTEGER sx(32), sy(32), vx(32), vy(32)
  MODE 8, bits%
  IF bits% = 16 THEN
    p = MM.INFO(PAGE ADDRESS 3) : q = MM.INFO(PAGE ADDRESS 2)
    DO WHILE Timing("PAGE COPY 3 TO 2"):FOR i=1 TO n:PAGE COPY 3 TO 2:NEXT:LOOP
    DO WHILE Timing("MEMORY COPY p,q,614400"):FOR i=1 TO n:MEMORY COPY p,q,614400:NEXT:LOOP
    DO WHILE Timing("MEMORY SET SHORT q,1,307200"):FOR i=1 TO n:MEMORY SET SHORT q,1,307200:NEXT:LOOP
  ENDIF
  CLS : CIRCLE 32, 32, 31, 1, 1, RGB(WHITE), RGB(RED) : SPRITE READ 33, 0, 0, 64, 64
  CLS : CIRCLE 16, 16, 15, 1, 1, RGB(WHITE), RGB(RED) : SPRITE READ 1, 0, 0, 32, 32
  SPRITE COPY 1, 2, 31
  FOR j = 1 TO 32
    sx(j) = 70 * (j MOD 8) : sy(j) = 80 * (j \ 8) : vx(j) = 2 : vy(j) = 1
    SPRITE SHOW j, sx(j), sy(j), 1
  NEXT
  DO WHILE Timing("Step 32 sprites and SPRITE MOVE"):FOR i=1 TO n
    FOR j = 1 TO 32
      sx(j) = sx(j) + vx(j)
      sy(j) = sy(j) + vy(j)
      IF sx(j) > 608 OR sx(j) < 0 THEN vx(j) = -vx(j)
      IF sy(j) > 448 OR sy(j) < 0 THEN vy(j) = -vy(j)
      SPRITE NEXT j, sx(j), sy(j)
    NEXT
    SPRITE MOVE
  NEXT:LOOP
  FOR j = 32 TO 1 STEP -1 : SPRITE HIDE j : NEXT
  j = 1 : SPRITE SHOW j, 0, 100, 1
  DO WHILE Timing("SPRITE SHOW of 32 by 32"):FOR i=1 TO n:SPRITE SHOW j,i,100,1:NEXT:LOOP
  SPRITE HIDE j : j = 33 : SPRITE SHOW j, 0, 100, 1
  DO WHILE Timing("SPRITE SHOW of 64 by 64"):FOR i=1 TO n:SPRITE SHOW j,i,100,1:NEXT:LOOP
  SPRITE HIDE j
  DO WHILE Timing("SPRITE SCROLL 3,1"):FOR i=1 TO n:SPRITE SCROLL 3,1:NEXT:LOOP
  SPRITE CLOSE ALL
END SUB

SUB Interrupts
  SETTICK 100000, Tick
  DO WHILE Timing("a=b"):FOR i=1 TO n:a=b:NEXT:LOOP
  DO WHILE Timing("a=b:e=d:g=b"):FOR i=1 TO n:a=b:e=d:g=b:NEXT:LOOP
  DO WHILE Timing("a=b*d+SIN(b)"):FOR i=1 TO n:a=b*d+SIN(b):NEXT:LOOP
  DO WHILE Timing("SETTICK 100000,Tick"):FOR i=1 TO n:SETTICK 100000,Tick:NEXT:LOOP
  DO WHILE Timing("ON KEY Tick"):FOR i=1 TO n:ON KEY Tick:NEXT:LOOP
  DO WHILE Timing("ON KEY 0"):FOR i=1 TO n:ON KEY 0:NEXT:LOOP
  DO WHILE Timing("SETTICK PAUSE,Tick"):FOR i=1 TO n:SETTICK PAUSE,Tick:NEXT:LOOP
  DO WHILE Timing("SETTICK RESUME,Tick"):FOR i=1 TO n:SETTICK RESUME,Tick:NEXT:LOOP
  SETTICK 0, 0
  DO WHILE Timing("e=d"):FOR i=1 TO n:e=d:NEXT:LOOP
END SUB

SUB Tick
END SUB

SUB Scene(number%, bits%, target%)
  LOCAL FLOAT hx(19), hy(19), dots(199), rows(199)
  MODE number%, bits%
  FOR j = 0 TO 19 : hx(j) = 150 + 85 * COS(j * 0.3142) : hy(j) = 110 + (50 + 30 * (j MOD 3)) * SIN(j * 0.3142) : NEXT
  FOR j = 0 TO 199 : dots(j) = j * 37 MOD 300 : rows(j) = j * 53 MOD 200 : NEXT
  PAGE WRITE 3 : CLS RGB(GREEN) : BOX 5, 5, 20, 20, 1, 0, 0
  PAGE WRITE target% : CLS
  DO WHILE Timing("CIRCLE 160,120,100,8,1,RGB(RED)"):FOR i=1 TO n:CIRCLE 160,120,100,8,1,RGB(RED):NEXT:LOOP
  DO WHILE Timing("CIRCLE 50,50,14,3"):FOR i=1 TO n:CIRCLE 50,50,14,3:NEXT:LOOP
  DO WHILE Timing("CIRCLE 160,120,75"):FOR i=1 TO n:CIRCLE 160,120,75:NEXT:LOOP
  DO WHILE Timing("CIRCLE 160,120,90,1,1,RGB(RED),RGB(BLUE)"):FOR i=1 TO n:CIRCLE 160,120,90,1,1,RGB(RED),RGB(BLUE):NEXT:LOOP
  DO WHILE Timing("CIRCLE 30,30,3,0,1,255,255"):FOR i=1 TO n:CIRCLE 30,30,3,0,1,255,255:NEXT:LOOP
  DO WHILE Timing("CIRCLE 160,120,40,6,2,255,65280"):FOR i=1 TO n:CIRCLE 160,120,40,6,2,255,65280:NEXT:LOOP
  DO WHILE Timing("BOX 10,10,250,150,1,255,65280"):FOR i=1 TO n:BOX 10,10,250,150,1,255,65280:NEXT:LOOP
  DO WHILE Timing("BOX 33,17,16,16,0,0,255"):FOR i=1 TO n:BOX 33,17,16,16,0,0,255:NEXT:LOOP
  DO WHILE Timing("BOX 10,10,280,200,4"):FOR i=1 TO n:BOX 10,10,280,200,4:NEXT:LOOP
  DO WHILE Timing("RBOX 20,20,200,100,25,255,65280"):FOR i=1 TO n:RBOX 20,20,200,100,25,255,65280:NEXT:LOOP
  DO WHILE Timing("RBOX 20,20,60,24"):FOR i=1 TO n:RBOX 20,20,60,24:NEXT:LOOP
  DO WHILE Timing("BOX XOR_PIXELS 11,11,70,33,&HFFFFFF"):FOR i=1 TO n:BOX XOR_PIXELS 11,11,70,33,&HFFFFFF:NEXT:LOOP
  DO WHILE Timing("LINE 5,200,300,20,4,255"):FOR i=1 TO n:LINE 5,200,300,20,4,255:NEXT:LOOP
  DO WHILE Timing("LINE 100,100,108,104,3"):FOR i=1 TO n:LINE 100,100,108,104,3:NEXT:LOOP
  DO WHILE Timing("LINE AA 10,10,250,190,2,65280"):FOR i=1 TO n:LINE AA 10,10,250,190,2,65280:NEXT:LOOP
  DO WHILE Timing("ARC 160,120,60,70,200,20,255"):FOR i=1 TO n:ARC 160,120,60,70,200,20,255:NEXT:LOOP
  DO WHILE Timing("ARC 50,50,,20,0,180"):FOR i=1 TO n:ARC 50,50,,20,0,180:NEXT:LOOP
  DO WHILE Timing("TRIANGLE 10,10,300,60,120,220,255,65280"):FOR i=1 TO n:TRIANGLE 10,10,300,60,120,220,255,65280:NEXT:LOOP
  DO WHILE Timing("TRIANGLE 50,50,60,70,40,70,255,255"):FOR i=1 TO n:TRIANGLE 50,50,60,70,40,70,255,255:NEXT:LOOP
  DO WHILE Timing("POLYGON 20,hx(),hy(),255,65280"):FOR i=1 TO n:POLYGON 20,hx(),hy(),255,65280:NEXT:LOOP
  DO WHILE Timing("POLYGON 20,hx(),hy()"):FOR i=1 TO n:POLYGON 20,hx(),hy():NEXT:LOOP
  DO WHILE Timing("POLYGON 5,hx(),hy(),255,255"):FOR i=1 TO n:POLYGON 5,hx(),hy(),255,255:NEXT:LOOP
  DO WHILE Timing("BEZIER hx(),hy(),5,255"):FOR i=1 TO n:BEZIER hx(),hy(),5,255:NEXT:LOOP
  DO WHILE Timing("PIXEL dots(),rows(),65280"):FOR i=1 TO n:PIXEL dots(),rows(),65280:NEXT:LOOP
  DO WHILE Timing("CIRCLE hx(),hy(),5,1,1,255,255"):FOR i=1 TO n:CIRCLE hx(),hy(),5,1,1,255,255:NEXT:LOOP
  DO WHILE Timing("LINE hx(),hy(),160,120"):FOR i=1 TO n:LINE hx(),hy(),160,120:NEXT:LOOP
  DO WHILE Timing("CLS RGB(BLUE)"):FOR i=1 TO n:CLS RGB(BLUE):NEXT:LOOP
  DO WHILE Timing("TEXT 4,4,'SCORE '+STR$(k,7,0,'0')"):FOR i=1 TO n:TEXT 4,4,"SCORE "+STR$(k,7,0,"0"):NEXT:LOOP
  DO WHILE Timing("TEXT 160,100,'GAME OVER','CM',2,2,255,0"):FOR i=1 TO n:TEXT 160,100,"GAME OVER","CM",2,2,255,0:NEXT:LOOP
  DO WHILE Timing("TEXT 0,50,'Press any key to continue',,4,1,255,-1"):FOR i=1 TO n:TEXT 0,50,"Press any key to continue",,4,1,255,-1:NEXT:LOOP
  DO WHILE Timing("TEXT 50,200,'Level','LBU',1,2"):FOR i=1 TO n:TEXT 50,200,"Level","LBU",1,2:NEXT:LOOP
  DO WHILE Timing("TEXT 10,10,'88',,6"):FOR i=1 TO n:TEXT 10,10,"88",,6:NEXT:LOOP
  OPTION CONSOLE SCREEN
  DO WHILE Timing("PRINT @(8,16)'Lives:';3;' Fuel:';d"):FOR i=1 TO n:PRINT @(8,16)"Lives:";3;" Fuel:";d:NEXT:LOOP
  OPTION CONSOLE BOTH
  DO WHILE Timing("BLIT 0,0,101,77,32,32,3"):FOR i=1 TO n:BLIT 0,0,101,77,32,32,3:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,64,64,16,16,3,4"):FOR i=1 TO n:BLIT 0,0,64,64,16,16,3,4:NEXT:LOOP
  DO WHILE Timing("BLIT 8,8,40,40,100,60,3,6"):FOR i=1 TO n:BLIT 8,8,40,40,100,60,3,6:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,160,100,128,96"):FOR i=1 TO n:BLIT 0,0,160,100,128,96:NEXT:LOOP
  DO WHILE Timing("BLIT 0,1,0,0,200,100"):FOR i=1 TO n:BLIT 0,1,0,0,200,100:NEXT:LOOP
  DO WHILE Timing("BLIT 3,3,50,50,48,48,3,3"):FOR i=1 TO n:BLIT 3,3,50,50,48,48,3,3:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE 0,0,20,20,100,100,50,70,3"):FOR i=1 TO n:IMAGE RESIZE 0,0,20,20,100,100,50,70,3:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,32,32,10,10,160,128,3"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,32,32,10,10,160,128,3:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,1,64,50,10,2,170,3"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,1,64,50,10,2,170,3:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE 0,0,32,32,100,100,45,3"):FOR i=1 TO n:IMAGE ROTATE 0,0,32,32,100,100,45,3:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE_FAST 0,0,64,64,100,100,200,3,1"):FOR i=1 TO n:IMAGE ROTATE_FAST 0,0,64,64,100,100,200,3,1:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_H 0,0,64,64,20,20,150,120,60,70,3"):FOR i=1 TO n:IMAGE WARP_H 0,0,64,64,20,20,150,120,60,70,3:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_V 0,0,30,30,100,20,20,60,120,100,3"):FOR i=1 TO n:IMAGE WARP_V 0,0,30,30,100,20,20,60,120,100,3:NEXT:LOOP
  DO WHILE Timing("BLIT READ 5,0,0,24,40,3"):FOR i=1 TO n:BLIT READ 5,0,0,24,40,3:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 5,101,50"):FOR i=1 TO n:BLIT WRITE 5,101,50:NEXT:LOOP
  DO WHILE Timing("SPRITE WRITE 5,20,20,1"):FOR i=1 TO n:SPRITE WRITE 5,20,20,1:NEXT:LOOP
  DO WHILE Timing("SPRITE SHOW 5,60,60,1,1"):FOR i=1 TO n:SPRITE SHOW 5,60,60,1,1:NEXT:LOOP
  SPRITE CLOSE ALL : CLS : CIRCLE 100, 100, 30
  DO WHILE Timing("PIXEL FILL 100,100,255:PIXEL FILL 100,100,0"):FOR i=1 TO n:PIXEL FILL 100,100,255:PIXEL FILL 100,100,0:NEXT:LOOP
  DO WHILE Timing("PAGE SCROLL 0,0,-8,0"):FOR i=1 TO n:PAGE SCROLL 0,0,-8,0:NEXT:LOOP
END SUB

Level: DATA 3,14,15,92,65,35,89,79,32,38,46,26,43,38,32,79
DATA "north",-1.25,"south by south-west",2.5e3

SUB MixedData
  LOCAL FLOAT xs(499), ys(499), zs(127), spectrum(127), grid(9, 9), product(9, 9)
  LOCAL INTEGER scores(99), work(99), order(99), buffer(300), copy(300), tiles(15)
  LOCAL names$(39) LENGTH 23, sorted$(39) LENGTH 23
  FOR j = 0 TO 499
    xs(j) = SIN(j * j) * 100 : scores(j MOD 100) = j * j * 31 MOD 977 : zs(j MOD 128) = xs(j) : grid(j MOD 10, j \ 50) = j
    names$(j MOD 40) = HEX$(j * j * 2654435761 AND &HFFFFFFFF)
  NEXT
  t$ = "The sum of 12.5 and 30, less 7, is not what the manual says on page 114 of its second edition"
  FOR j = 1 TO 20 : LONGSTRING APPEND buffer(), t$ : NEXT
  DO WHILE Timing("j=INSTR(t$,'edition')"):FOR i=1 TO n:j=INSTR(t$,"edition"):NEXT:LOOP
  DO WHILE Timing("l$=UCASE$(LEFT$(t$,60))"):FOR i=1 TO n:l$=UCASE$(LEFT$(t$,60)):NEXT:LOOP
  DO WHILE Timing("l$=MID$(t$,20,40)+RIGHT$(t$,10)"):FOR i=1 TO n:l$=MID$(t$,20,40)+RIGHT$(t$,10):NEXT:LOOP
  DO WHILE Timing("a=VAL(MID$(t$,12,4))"):FOR i=1 TO n:a=VAL(MID$(t$,12,4)):NEXT:LOOP
  DO WHILE Timing("l$=FIELD$(t$,9,' ')"):FOR i=1 TO n:l$=FIELD$(t$,9," "):NEXT:LOOP
  DO WHILE Timing("l$=STRING$(80,'-')"):FOR i=1 TO n:l$=STRING$(80,"-"):NEXT:LOOP
  DO WHILE Timing("j=ASC(MID$(t$,30,1))"):FOR i=1 TO n:j=ASC(MID$(t$,30,1)):NEXT:LOOP
  DO WHILE Timing("l$=STR$(d*b,3,3)"):FOR i=1 TO n:l$=STR$(d*b,3,3):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(b,'%5.1f')"):FOR i=1 TO n:l$=FORMAT$(b,"%5.1f"):NEXT:LOOP
  DO WHILE Timing("l$=HEX$(k*k,8)+BIN$(200,8)"):FOR i=1 TO n:l$=HEX$(k*k,8)+BIN$(200,8):NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'page [0-9]+',a)"):FOR i=1 TO n:j=INSTR(t$,"page [0-9]+",a):NEXT:LOOP
  DO WHILE Timing("l$=LCASE$(t$)"):FOR i=1 TO n:l$=LCASE$(t$):NEXT:LOOP
  DO WHILE Timing("l$=DATE$+' '+TIME$"):FOR i=1 TO n:l$=DATE$+" "+TIME$:NEXT:LOOP
  DO WHILE Timing("j=LINSTR(buffer(),'third')"):FOR i=1 TO n:j=LINSTR(buffer(),"third"):NEXT:LOOP
  DO WHILE Timing("LONGSTRING MID copy(),buffer(),100,1500"):FOR i=1 TO n:LONGSTRING MID copy(),buffer(),100,1500:NEXT:LOOP
  DO WHILE Timing("LONGSTRING UCASE copy()"):FOR i=1 TO n:LONGSTRING UCASE copy():NEXT:LOOP
  DO WHILE Timing("l$=LGETSTR$(buffer(),500,100)"):FOR i=1 TO n:l$=LGETSTR$(buffer(),500,100):NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC32 t$)"):FOR i=1 TO n:j=MATH(CRC32 t$):NEXT:LOOP
  DO WHILE Timing("MATH SCALE xs(),1.5,ys()"):FOR i=1 TO n:MATH SCALE xs(),1.5,ys():NEXT:LOOP
  DO WHILE Timing("MATH ADD xs(),2,ys()"):FOR i=1 TO n:MATH ADD xs(),2,ys():NEXT:LOOP
  DO WHILE Timing("MATH C_MUL xs(),xs(),ys()"):FOR i=1 TO n:MATH C_MUL xs(),xs(),ys():NEXT:LOOP
  DO WHILE Timing("a=MATH(MEAN scores())"):FOR i=1 TO n:a=MATH(MEAN scores()):NEXT:LOOP
  DO WHILE Timing("a=MATH(SD xs())"):FOR i=1 TO n:a=MATH(SD xs()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MAX xs())"):FOR i=1 TO n:a=MATH(MAX xs()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEDIAN xs())"):FOR i=1 TO n:a=MATH(MEDIAN xs()):NEXT:LOOP
  DO WHILE Timing("a=MATH(DOTPRODUCT xs(),ys())"):FOR i=1 TO n:a=MATH(DOTPRODUCT xs(),ys()):NEXT:LOOP
  DO WHILE Timing("MATH FFT MAGNITUDE zs(),spectrum()"):FOR i=1 TO n:MATH FFT MAGNITUDE zs(),spectrum():NEXT:LOOP
  DO WHILE Timing("MATH M_MULT grid(),grid(),product()"):FOR i=1 TO n:MATH M_MULT grid(),grid(),product():NEXT:LOOP
  DO WHILE Timing("MATH M_TRANSPOSE grid(),product()"):FOR i=1 TO n:MATH M_TRANSPOSE grid(),product():NEXT:LOOP
  DO WHILE Timing("MATH INTERPOLATE xs(),ys(),0.5,ys()"):FOR i=1 TO n:MATH INTERPOLATE xs(),ys(),0.5,ys():NEXT:LOOP
  DO WHILE Timing("MATH WINDOW xs(),0,1,ys()"):FOR i=1 TO n:MATH WINDOW xs(),0,1,ys():NEXT:LOOP
  DO WHILE Timing("MATH ADD scores(),0,work():SORT work(),order(),1"):FOR i=1 TO n:MATH ADD scores(),0,work():SORT work(),order(),1:NEXT:LOOP
  DO WHILE Timing("MATH ADD xs(),0,ys():SORT ys()"):FOR i=1 TO n:MATH ADD xs(),0,ys():SORT ys():NEXT:LOOP
  DO WHILE Timing("ARRAY ADD names$(),'',sorted$():SORT sorted$()"):FOR i=1 TO n:ARRAY ADD names$(),"",sorted$():SORT sorted$():NEXT:LOOP
  DO WHILE Timing("RESTORE Level:READ tiles()"):FOR i=1 TO n:RESTORE Level:READ tiles():NEXT:LOOP
  DO WHILE Timing("RESTORE Level:FOR j=0 TO 15:READ tiles(j):NEXT"):FOR i=1 TO n:RESTORE Level:FOR j=0 TO 15:READ tiles(j):NEXT:NEXT:LOOP
  DO WHILE Timing("RESTORE Level:READ tiles(),l$,a,l$,a"):FOR i=1 TO n:RESTORE Level:READ tiles(),l$,a,l$,a:NEXT:LOOP
  DO WHILE Timing("a=EVAL('d/2+MAX(b,1)')"):FOR i=1 TO n:a=EVAL("d/2+MAX(b,1)"):NEXT:LOOP
  DO WHILE Timing("l$=EVAL('LEFT$(t$,5)')"):FOR i=1 TO n:l$=EVAL("LEFT$(t$,5)"):NEXT:LOOP
  DO WHILE Timing("EXECUTE 'j=k\3+1'"):FOR i=1 TO n:EXECUTE "j=k\3+1":NEXT:LOOP
  DO WHILE Timing("a=INT(RND*6)+1"):FOR i=1 TO n:a=INT(RND*6)+1:NEXT:LOOP
  DO WHILE Timing("a=MIN(MAX(d,0),100)*SGN(b)"):FOR i=1 TO n:a=MIN(MAX(d,0),100)*SGN(b):NEXT:LOOP
  DO WHILE Timing("POKE BYTE PEEK(VARADDR j),PEEK(VAR t$,3)"):FOR i=1 TO n:POKE BYTE PEEK(VARADDR j),PEEK(VAR t$,3):NEXT:LOOP
END SUB

SUB MixedInterrupts
  ON KEY Tick
  DO WHILE Timing("INC j"):FOR i=1 TO n:INC j:NEXT:LOOP
  DO WHILE Timing("IF j>0 THEN a=0"):FOR i=1 TO n
    IF j>0 THEN a=0
  NEXT:LOOP
  DO WHILE Timing("FOR j=1 TO 20:NEXT"):FOR i=1 TO n:FOR j=1 TO 20:NEXT:NEXT:LOOP
  DO WHILE Timing("a=Twice(d)"):FOR i=1 TO n:a=Twice(d):NEXT:LOOP
  SETTICK 1, Tick
  DO WHILE Timing("FOR j=1 TO 50:a=b*j:NEXT"):FOR i=1 TO n:FOR j=1 TO 50:a=b*j:NEXT:NEXT:LOOP
  SETTICK 0, 0 : ON KEY 0
END SUB

SUB ValidateDrawing(number%, bits%, target%, source%)
  LOCAL INTEGER ux(8), uy(8), level(CHOICE(number% = 6, 30000, 9))
  MODE number%, bits%
  q = source% : c = RGB(MAGENTA) : f = RGB(WHITE)
  FOR j = 0 TO 8 : ux(j) = 120 + 100 * COS(j * 1.396) : uy(j) = 115 + 100 * SIN(j * 1.396) : NEXT
  PAGE WRITE q : CLS : FOR j = 0 TO 9 : BOX 9 * j, 7 * j, 30, 30, 2, c, f : NEXT
  PAGE WRITE target% : CLS
  DO WHILE Timing("CIRCLE 120,110,55,12,1,c"):FOR i=1 TO n:CIRCLE 120,110,55,12,1,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE 120,110,105,2,0.8,c"):FOR i=1 TO n:CIRCLE 120,110,105,2,0.8,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE 40,40,9,1,1,c,f"):FOR i=1 TO n:CIRCLE 40,40,9,1,1,c,f:NEXT:LOOP
  DO WHILE Timing("CIRCLE 250,120,60,1,1,c,c"):FOR i=1 TO n:CIRCLE 250,120,60,1,1,c,c:NEXT:LOOP
  DO WHILE Timing("CIRCLE 120,110,33,1,1.8,c"):FOR i=1 TO n:CIRCLE 120,110,33,1,1.8,c:NEXT:LOOP
  DO WHILE Timing("ARC 120,110,10,45,270,90,c"):FOR i=1 TO n:ARC 120,110,10,45,270,90,c:NEXT:LOOP
  DO WHILE Timing("ARC 120,110,95,100,10,40,c"):FOR i=1 TO n:ARC 120,110,95,100,10,40,c:NEXT:LOOP
  DO WHILE Timing("BOX 3,7,90,55,2,c,f"):FOR i=1 TO n:BOX 3,7,90,55,2,c,f:NEXT:LOOP
  DO WHILE Timing("BOX 0,100,256,9,0,f,f"):FOR i=1 TO n:BOX 0,100,256,9,0,f,f:NEXT:LOOP
  DO WHILE Timing("BOX 100,0,5,230,1,c,f"):FOR i=1 TO n:BOX 100,0,5,230,1,c,f:NEXT:LOOP
  DO WHILE Timing("RBOX 30,30,120,120,50,c,f"):FOR i=1 TO n:RBOX 30,30,120,120,50,c,f:NEXT:LOOP
  DO WHILE Timing("RBOX 5,5,240,200,8,c"):FOR i=1 TO n:RBOX 5,5,240,200,8,c:NEXT:LOOP
  DO WHILE Timing("BOX OR_PIXELS 40,40,120,12,c"):FOR i=1 TO n:BOX OR_PIXELS 40,40,120,12,c:NEXT:LOOP
  DO WHILE Timing("LINE 0,0,240,30,10,c"):FOR i=1 TO n:LINE 0,0,240,30,10,c:NEXT:LOOP
  DO WHILE Timing("LINE 200,10,170,220,2,c"):FOR i=1 TO n:LINE 200,10,170,220,2,c:NEXT:LOOP
  DO WHILE Timing("LINE 10,50,200,50,12,c"):FOR i=1 TO n:LINE 10,50,200,50,12,c:NEXT:LOOP
  DO WHILE Timing("LINE AA 20,200,60,10,1,c"):FOR i=1 TO n:LINE AA 20,200,60,10,1,c:NEXT:LOOP
  DO WHILE Timing("TRIANGLE 0,200,250,190,130,150,c,c"):FOR i=1 TO n:TRIANGLE 0,200,250,190,130,150,c,c:NEXT:LOOP
  DO WHILE Timing("TRIANGLE 20,20,100,30,35,120,c"):FOR i=1 TO n:TRIANGLE 20,20,100,30,35,120,c:NEXT:LOOP
  DO WHILE Timing("POLYGON 9,ux(),uy(),c,f"):FOR i=1 TO n:POLYGON 9,ux(),uy(),c,f:NEXT:LOOP
  DO WHILE Timing("POLYGON 3,ux(),uy(),c,f"):FOR i=1 TO n:POLYGON 3,ux(),uy(),c,f:NEXT:LOOP
  DO WHILE Timing("BOX ux(),uy(),12,12,1,c,f"):FOR i=1 TO n:BOX ux(),uy(),12,12,1,c,f:NEXT:LOOP
  DO WHILE Timing("BEZIER ux(),uy(),3,c"):FOR i=1 TO n:BEZIER ux(),uy(),3,c:NEXT:LOOP
  DO WHILE Timing("CLS"):FOR i=1 TO n:CLS:NEXT:LOOP
  DO WHILE Timing("j=PIXEL(17,33)+PIXEL(18,33)"):FOR i=1 TO n:j=PIXEL(17,33)+PIXEL(18,33):NEXT:LOOP
  DO WHILE Timing("TEXT 128,5,'HIGH SCORES','CT',3,1,c,0"):FOR i=1 TO n:TEXT 128,5,"HIGH SCORES","CT",3,1,c,0:NEXT:LOOP
  DO WHILE Timing("TEXT 2,200,'abcdefghijklmnopqrstuvwxyz0123456789',,7,1,f,-1"):FOR i=1 TO n:TEXT 2,200,"abcdefghijklmnopqrstuvwxyz0123456789",,7,1,f,-1:NEXT:LOOP
  DO WHILE Timing("TEXT 20,20,'!',,5,2,c,-1"):FOR i=1 TO n:TEXT 20,20,"!",,5,2,c,-1:NEXT:LOOP
  DO WHILE Timing("TEXT 200,200,'flip','LTI',2,1,c,f"):FOR i=1 TO n:TEXT 200,200,"flip","LTI",2,1,c,f:NEXT:LOOP
  DO WHILE Timing("GUI BITMAP 9,9,'0123456789abcdef0123456789abcdef',16,16,2,c,f"):FOR i=1 TO n:GUI BITMAP 9,9,"0123456789abcdef0123456789abcdef",16,16,2,c,f:NEXT:LOOP
  OPTION CONSOLE SCREEN
  DO WHILE Timing("PRINT @(0,40)'You are in a maze';TAB(24);k"):FOR i=1 TO n:PRINT @(0,40)"You are in a maze";TAB(24);k:NEXT:LOOP
  OPTION CONSOLE BOTH
  DO WHILE Timing("BLIT 16,16,32,48,8,8,q"):FOR i=1 TO n:BLIT 16,16,32,48,8,8,q:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,77,20,120,90,q,4"):FOR i=1 TO n:BLIT 0,0,77,20,120,90,q,4:NEXT:LOOP
  DO WHILE Timing("BLIT 5,5,150,150,40,64,q,5"):FOR i=1 TO n:BLIT 5,5,150,150,40,64,q,5:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,0,200,256,20,q"):FOR i=1 TO n:BLIT 0,0,0,200,256,20,q:NEXT:LOOP
  DO WHILE Timing("BLIT 10,10,11,10,60,60"):FOR i=1 TO n:BLIT 10,10,11,10,60,60:NEXT:LOOP
  DO WHILE Timing("BLIT 0,0,-20,-20,64,64,q"):FOR i=1 TO n:BLIT 0,0,-20,-20,64,64,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE 0,0,64,48,100,100,40,30,q"):FOR i=1 TO n:IMAGE RESIZE 0,0,64,48,100,100,40,30,q:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE 0,0,16,16,0,0,96,96,q"):FOR i=1 TO n:IMAGE RESIZE 0,0,16,16,0,0,96,96,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE 0,0,60,20,90,90,160,q,1"):FOR i=1 TO n:IMAGE ROTATE 0,0,60,20,90,90,160,q,1:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,100,80,20,20,200,160,q,1"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,100,80,20,20,200,160,q,1:NEXT:LOOP
  DO WHILE Timing("IMAGE RESIZE_FAST 0,0,16,16,20,20,24,24,q"):FOR i=1 TO n:IMAGE RESIZE_FAST 0,0,16,16,20,20,24,24,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE_FAST 0,0,24,24,50,50,10,q"):FOR i=1 TO n:IMAGE ROTATE_FAST 0,0,24,24,50,50,10,q:NEXT:LOOP
  DO WHILE Timing("IMAGE ROTATE_FAST 0,0,110,90,50,50,270,q"):FOR i=1 TO n:IMAGE ROTATE_FAST 0,0,110,90,50,50,270,q:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_H 0,0,90,70,10,40,40,200,10,150,q,1"):FOR i=1 TO n:IMAGE WARP_H 0,0,90,70,10,40,40,200,10,150,q,1:NEXT:LOOP
  DO WHILE Timing("IMAGE WARP_V 0,0,50,50,10,10,200,90,90,30,q"):FOR i=1 TO n:IMAGE WARP_V 0,0,50,50,10,10,200,90,90,30,q:NEXT:LOOP
  DO WHILE Timing("BLIT READ 3,7,7,56,20,q"):FOR i=1 TO n:BLIT READ 3,7,7,56,20,q:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 3,30,30,0"):FOR i=1 TO n:BLIT WRITE 3,30,30,0:NEXT:LOOP
  DO WHILE Timing("BLIT WRITE 3,31,90,6"):FOR i=1 TO n:BLIT WRITE 3,31,90,6:NEXT:LOOP
  BLIT READ 4, 0, 0, 12, 12, q : SPRITE SHOW 4, 10, 10, 1 : SPRITE SHOW 3, 100, 100, 1
  DO WHILE Timing("SPRITE SHOW SAFE 4,12,12,1"):FOR i=1 TO n:SPRITE SHOW SAFE 4,12,12,1:NEXT:LOOP
  DO WHILE Timing("SPRITE HIDE 3:SPRITE SHOW 3,90,90,1"):FOR i=1 TO n:SPRITE HIDE 3:SPRITE SHOW 3,90,90,1:NEXT:LOOP
  SPRITE CLOSE ALL : CLS : BOX 20, 20, 150, 25
  DO WHILE Timing("PIXEL FILL 30,30,c:PIXEL FILL 30,30,0"):FOR i=1 TO n:PIXEL FILL 30,30,c:PIXEL FILL 30,30,0:NEXT:LOOP
END SUB

Route: DATA 120,-45,0.25,"gate",7,7,7,1000000,3.14159,"a key lies on the floor",0,1

SUB ValidateData
  LOCAL FLOAT wave(63), bins(1, 63), big(1999), other(1999), basis(3, 3), corner(3), moved(3), wide(19, 4), tall(4, 19)
  LOCAL INTEGER keys(199), ranked(199), story(150), piece(150)
  LOCAL words$(24) LENGTH 31, listed$(24) LENGTH 31
  FOR j = 0 TO 1999
    big(j) = COS(j * 1.7) * j : keys(j MOD 200) = j * 7717 MOD 4099 : wave(j MOD 64) = big(j) : words$(j MOD 25) = "player " + STR$(j * 613 MOD 97)
  NEXT
  t$ = "NAME=Ada;LEVEL=12;ITEMS=rope,lamp,map,coin;SEEN=cellar,attic,garden,tower,well,stable,chapel,bridge,mill,forge;NOTE=the door is locked"
  FOR j = 1 TO 8 : LONGSTRING APPEND story(), t$ : NEXT
  DO WHILE Timing("j=INSTR(20,t$,'NOTE')"):FOR i=1 TO n:j=INSTR(20,t$,"NOTE"):NEXT:LOOP
  DO WHILE Timing("l$=FIELD$(FIELD$(t$,4,';'),7)"):FOR i=1 TO n:l$=FIELD$(FIELD$(t$,4,";"),7):NEXT:LOOP
  DO WHILE Timing("l$=RIGHT$('000'+STR$(k),6)"):FOR i=1 TO n:l$=RIGHT$("000"+STR$(k),6):NEXT:LOOP
  DO WHILE Timing("l$=UCASE$(t$)"):FOR i=1 TO n:l$=UCASE$(t$):NEXT:LOOP
  DO WHILE Timing("l$=SPACE$(30)+LEFT$(t$,8)"):FOR i=1 TO n:l$=SPACE$(30)+LEFT$(t$,8):NEXT:LOOP
  DO WHILE Timing("a=VAL('-0.00125')"):FOR i=1 TO n:a=VAL("-0.00125"):NEXT:LOOP
  DO WHILE Timing("l$=BIN$(k*77)"):FOR i=1 TO n:l$=BIN$(k*77):NEXT:LOOP
  DO WHILE Timing("l$=OCT$(k,9)"):FOR i=1 TO n:l$=OCT$(k,9):NEXT:LOOP
  DO WHILE Timing("l$=FORMAT$(d*k,'%012.3f')"):FOR i=1 TO n:l$=FORMAT$(d*k,"%012.3f"):NEXT:LOOP
  DO WHILE Timing("l$=STR$(-d,8,1,'*')"):FOR i=1 TO n:l$=STR$(-d,8,1,"*"):NEXT:LOOP
  DO WHILE Timing("j=INSTR(t$,'L[A-Z]*=',a)"):FOR i=1 TO n:j=INSTR(t$,"L[A-Z]*=",a):NEXT:LOOP
  DO WHILE Timing("l$=CHR$(34)+t$+CHR$(34)"):FOR i=1 TO n:l$=CHR$(34)+t$+CHR$(34):NEXT:LOOP
  DO WHILE Timing("MID$(t$,6,3)='Eve'"):FOR i=1 TO n:MID$(t$,6,3)="Eve":NEXT:LOOP
  DO WHILE Timing("j=LEN(TIME$)"):FOR i=1 TO n:j=LEN(TIME$):NEXT:LOOP
  DO WHILE Timing("j=MATH(CRC16 LEFT$(t$,30))"):FOR i=1 TO n:j=MATH(CRC16 LEFT$(t$,30)):NEXT:LOOP
  DO WHILE Timing("LONGSTRING COPY piece(),story()"):FOR i=1 TO n:LONGSTRING COPY piece(),story():NEXT:LOOP
  DO WHILE Timing("LONGSTRING LCASE piece()"):FOR i=1 TO n:LONGSTRING LCASE piece():NEXT:LOOP
  DO WHILE Timing("j=LINSTR(story(),'locked',600)"):FOR i=1 TO n:j=LINSTR(story(),"locked",600):NEXT:LOOP
  DO WHILE Timing("LONGSTRING RIGHT piece(),story(),200"):FOR i=1 TO n:LONGSTRING RIGHT piece(),story(),200:NEXT:LOOP
  DO WHILE Timing("j=MATH(BASE64 ENCODE t$,l$)"):FOR i=1 TO n:j=MATH(BASE64 ENCODE t$,l$):NEXT:LOOP
  DO WHILE Timing("MATH SCALE big(),2,other()"):FOR i=1 TO n:MATH SCALE big(),2,other():NEXT:LOOP
  DO WHILE Timing("MATH ADD big(),0.5,other()"):FOR i=1 TO n:MATH ADD big(),0.5,other():NEXT:LOOP
  DO WHILE Timing("MATH C_SUB big(),other(),other()"):FOR i=1 TO n:MATH C_SUB big(),other(),other():NEXT:LOOP
  DO WHILE Timing("MATH SCALE keys(),0.5,ranked()"):FOR i=1 TO n:MATH SCALE keys(),0.5,ranked():NEXT:LOOP
  DO WHILE Timing("a=MATH(MIN big(),j)"):FOR i=1 TO n:a=MATH(MIN big(),j):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEAN big())"):FOR i=1 TO n:a=MATH(MEAN big()):NEXT:LOOP
  DO WHILE Timing("a=MATH(SD keys())"):FOR i=1 TO n:a=MATH(SD keys()):NEXT:LOOP
  DO WHILE Timing("a=MATH(MEDIAN wave())"):FOR i=1 TO n:a=MATH(MEDIAN wave()):NEXT:LOOP
  DO WHILE Timing("MATH FFT wave(),bins()"):FOR i=1 TO n:MATH FFT wave(),bins():NEXT:LOOP
  DO WHILE Timing("MATH V_MULT basis(),corner(),moved()"):FOR i=1 TO n:MATH V_MULT basis(),corner(),moved():NEXT:LOOP
  DO WHILE Timing("MATH M_TRANSPOSE wide(),tall()"):FOR i=1 TO n:MATH M_TRANSPOSE wide(),tall():NEXT:LOOP
  DO WHILE Timing("a=MATH(MAGNITUDE wave())"):FOR i=1 TO n:a=MATH(MAGNITUDE wave()):NEXT:LOOP
  DO WHILE Timing("MATH POWER wave(),3,wave()"):FOR i=1 TO n:MATH POWER wave(),3,wave():NEXT:LOOP
  DO WHILE Timing("a=MATH(CORREL big(),other())"):FOR i=1 TO n:a=MATH(CORREL big(),other()):NEXT:LOOP
  DO WHILE Timing("MATH ADD keys(),0,ranked():SORT ranked()"):FOR i=1 TO n:MATH ADD keys(),0,ranked():SORT ranked():NEXT:LOOP
  DO WHILE Timing("MATH ADD keys(),0,ranked():SORT ranked(),,1,50,30"):FOR i=1 TO n:MATH ADD keys(),0,ranked():SORT ranked(),,1,50,30:NEXT:LOOP
  DO WHILE Timing("ARRAY ADD words$(),'',listed$():SORT listed$(),,2"):FOR i=1 TO n:ARRAY ADD words$(),"",listed$():SORT listed$(),,2:NEXT:LOOP
  DO WHILE Timing("RESTORE Route:READ j,m,a,l$"):FOR i=1 TO n:RESTORE Route:READ j,m,a,l$:NEXT:LOOP
  DO WHILE Timing("RESTORE Route:FOR j=1 TO 12:READ l$:NEXT"):FOR i=1 TO n:RESTORE Route:FOR j=1 TO 12:READ l$:NEXT:NEXT:LOOP
  DO WHILE Timing("EXECUTE 'INC a,b*2:e=a'"):FOR i=1 TO n:EXECUTE "INC a,b*2:e=a":NEXT:LOOP
  DO WHILE Timing("a=EVAL('k MOD 7+ABS(b-d)*1.5')"):FOR i=1 TO n:a=EVAL("k MOD 7+ABS(b-d)*1.5"):NEXT:LOOP
  DO WHILE Timing("a=ATAN2(d,b)*180/PI"):FOR i=1 TO n:a=ATAN2(d,b)*180/PI:NEXT:LOOP
  DO WHILE Timing("j=CINT(d)+FIX(b)"):FOR i=1 TO n:j=CINT(d)+FIX(b):NEXT:LOOP
  DO WHILE Timing("j=PEEK(WORD MM.INFO(PAGE ADDRESS 0))"):FOR i=1 TO n:j=PEEK(WORD MM.INFO(PAGE ADDRESS 0)):NEXT:LOOP
END SUB

SUB ValidateInterrupts
  SETTICK 5, Tick, 2
  DO WHILE Timing("j=k AND 255:m=j>>2:INC m"):FOR i=1 TO n:j=k AND 255:m=j>>2:INC m:NEXT:LOOP
  DO WHILE Timing("FOR j=0 TO 9:a=a+j:NEXT"):FOR i=1 TO n:FOR j=0 TO 9:a=a+j:NEXT:NEXT:LOOP
  DO WHILE Timing("Counter"):FOR i=1 TO n:Counter:NEXT:LOOP
  DO WHILE Timing("l$=INKEY$"):FOR i=1 TO n:l$=INKEY$:NEXT:LOOP
  SETTICK 0, 0, 2
END SUB
