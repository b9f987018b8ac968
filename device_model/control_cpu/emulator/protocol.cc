#include "device_model/control_cpu/emulator/protocol.h"

namespace okk {

void Send(Channel& channel, const MachineSetup& setup) {
  channel.WriteList(setup.executable.code);
  channel.WriteList(setup.executable.data);
  channel.Write(setup.executable.start);
  channel.Write(setup.executable.own_code_start);
  channel.WriteList(setup.executable.functions);
  channel.WriteList(setup.windows);
  channel.WriteList(setup.returns_value);
  for (const auto& parameters : setup.parameters) channel.WriteList(parameters);
}

MachineSetup ReceiveMachineSetup(Channel& channel) {
  MachineSetup setup;
  setup.executable.code = channel.ReadList<std::string>();
  setup.executable.data = channel.ReadList<std::string>();
  setup.executable.start = channel.Read<CodeAddress>();
  setup.executable.own_code_start = channel.Read<CodeAddress>();
  setup.executable.functions = channel.ReadList<std::vector<AddressWindow>>();
  setup.windows = channel.ReadList<std::vector<AddressWindow>>();
  setup.returns_value = channel.ReadList<std::vector<uint8_t>>();
  setup.parameters.resize(setup.returns_value.size());
  for (auto& parameters : setup.parameters) {
    parameters = channel.ReadList<std::vector<ParameterLayout>>();
  }
  return setup;
}

}  // namespace okk
