# A ghost on six boards. `make run-host`, `run-m0`, `run-avr`, `run-gameboy`, `run-z80` and
# `run-6502` print the same game.
ETHO ?= etho
OUT ?= build

DEFINITION = ../../definitions/ghost.yaml
BOARDS = ../boards
SOURCES = maze.c $(OUT)/ghost.c $(OUT)/etho.c
FLAGS = -std=c99 -Os -Wall -Wextra -ffunction-sections -fdata-sections -Wl,--gc-sections \
        -I$(OUT) -I$(BOARDS) $(CFLAGS)

all: $(OUT)/ghost-host $(OUT)/ghost-m0.elf $(OUT)/ghost-avr.elf $(OUT)/ghost-gameboy.ihx \
     $(OUT)/ghost-z80.ihx $(OUT)/ghost-6502

$(OUT)/ghost.c: $(DEFINITION)
	"$(ETHO)" generate $(DEFINITION) --runtime -o $(OUT)

$(OUT)/ghost-host: maze.c $(OUT)/ghost.c $(BOARDS)/host.c
	$(CC) $(FLAGS) $(SOURCES) $(BOARDS)/host.c -o $@

$(OUT)/ghost-m0.elf: maze.c $(OUT)/ghost.c $(BOARDS)/microbit.c $(BOARDS)/microbit.ld
	arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -ffreestanding $(FLAGS) $(SOURCES) \
	    $(BOARDS)/microbit.c -T $(BOARDS)/microbit.ld -nostdlib -lgcc -o $@

$(OUT)/ghost-avr.elf: maze.c $(OUT)/ghost.c $(BOARDS)/atmega328p.c
	avr-gcc -mmcu=atmega328p $(FLAGS) $(SOURCES) $(BOARDS)/atmega328p.c -o $@

$(OUT)/c89/ghost.c: $(DEFINITION)
	"$(ETHO)" generate $(DEFINITION) --dialect c89 --standalone -o $(OUT)/c89

# Both compilers take one file at a time.
vpath %.c $(BOARDS)
C89_INCLUDES = -I$(OUT)/c89 -I$(BOARDS)

# SDCC's objects for each machine lie in a folder of their own.
$(OUT)/ghost-gameboy.ihx: SDCC = sdcc -msm83
$(OUT)/ghost-z80.ihx: SDCC = sdcc -mz80

$(OUT)/ghost-%.ihx: maze.c $(OUT)/c89/ghost.c $(BOARDS)/ucsim.c
	mkdir -p $(OUT)/$*
	for file in $^; do $(SDCC) $(C89_INCLUDES) -c -o $(OUT)/$*/ $$file || exit; done
	$(SDCC) $(OUT)/$*/maze.rel $(OUT)/$*/ghost.rel $(OUT)/$*/ucsim.rel -o $@

$(OUT)/%.o: %.c $(OUT)/c89/ghost.c
	cl65 -t sim6502 -O $(C89_INCLUDES) -c -o $@ $<

$(OUT)/ghost.o: $(OUT)/c89/ghost.c
	cl65 -t sim6502 -O $(C89_INCLUDES) -c -o $@ $<

$(OUT)/ghost-6502: $(OUT)/maze.o $(OUT)/ghost.o $(OUT)/host.o
	cl65 -t sim6502 -o $@ $^

run-host: $(OUT)/ghost-host
	$<

run-m0: $(OUT)/ghost-m0.elf
	qemu-system-arm -M microbit -semihosting -display none -serial none -kernel $<

run-avr: $(OUT)/ghost-avr.elf
	simavr -m atmega328p -f 16000000 $<

run-gameboy: $(OUT)/ghost-gameboy.ihx
	sz80 -t LR35902 -I 'if=xram[0xf000],out=$(OUT)/gameboy.log' -e run -e quit $< >/dev/null
	cat $(OUT)/gameboy.log

run-z80: $(OUT)/ghost-z80.ihx
	sz80 -I 'if=rom[0xf000],out=$(OUT)/z80.log' -e run -e quit $< >/dev/null
	cat $(OUT)/z80.log

run-6502: $(OUT)/ghost-6502
	sim65 $<

.PHONY: all run-host run-m0 run-avr run-gameboy run-z80 run-6502
