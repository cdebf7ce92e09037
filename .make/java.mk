# The Java client, which is built where there is a JDK, and its gateway.

GATEWAY := $(BUILD)/lib/isthmus/gateway
GATEWAY_OBJECTS := $(call objects,$(call sources_under,shim/gateway))

$(GATEWAY_OBJECTS): PART_FLAGS += $(call mpi_cflags,openmpi)
$(GATEWAY): $(GATEWAY_OBJECTS) $(BUILD)/lib/libisthmus-openmpi.so $(LINK_LIBRARY)
	$(call step,LINK) $(LINK) -Wl,-rpath,'$$ORIGIN/..' $^ $(call mpi_libs,openmpi) $(SHIM_LIBS)

PROGRAMS += $(GATEWAY)
shim: $(GATEWAY)

JAVAC ?= $(shell command -v javac)
ifneq ($(JAVAC),)
JAR_FILE := $(BUILD)/lib/isthmus/isthmus.jar
JAVA_SOURCES := $(call files_under,shim/java,%.java)

$(JAR_FILE): $(JAVA_SOURCES)
	@rm -rf $(BUILD)/obj/java
	$(call step,JAVAC) $(JAVAC) --release 11 -encoding UTF-8 -Xlint:all,-options \
		$(if $(filter 1,$(WERROR)),-Werror) -d $(BUILD)/obj/java $^
	@$(dir $(realpath $(JAVAC)))jar --create --file $@ -C $(BUILD)/obj/java .

DATA += $(JAR_FILE)
shim: $(JAR_FILE)
endif
