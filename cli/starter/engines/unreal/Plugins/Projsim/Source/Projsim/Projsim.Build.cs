// To write a trace from your own module, add "Projsim" to that module's dependencies.
using UnrealBuildTool;

public class Projsim : ModuleRules
{
    public Projsim(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PublicDependencyModuleNames.Add("Core");
    }
}
